#ifndef DOCSIM_STORAGE_TABLE_WRITER_H_
#define DOCSIM_STORAGE_TABLE_WRITER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "storage/changes.h"
#include "storage/disk.h"

namespace rocksdb {
class Env;
class Iterator;
struct Options;
class SstFileWriter;
}  // namespace rocksdb

namespace docsim::storage {

class Database;

// A finished table.
struct TableFile {
  Path path;
  uint64_t first_block_end = 0;
  uint64_t last_block_start = 0;
  uint64_t size = 0;
};

// Writes one table, in rising order of keys. After an error it is of no more use.
class TableWriter {
 public:
  static absl::StatusOr<TableWriter> Open(const rocksdb::Options& options, Path path);
  TableWriter(TableWriter&&) noexcept;
  ~TableWriter();

  // From here on, the table also deletes each key of `old` that it passes without putting it. `old`
  // must outlive the writer.
  void Supersede(const Database& old);

  absl::Status Put(std::string_view key, const ProtoMessage& message);
  absl::Status PutSerialized(std::string_view key, std::string_view message);
  absl::Status Delete(std::string_view key);
  absl::Status Apply(const Changes& changes);

  // Syncs and closes the file.
  absl::StatusOr<TableFile> Finish();

 private:
  TableWriter(const rocksdb::Options& options, Path path);
  absl::Status DeleteOldBefore(std::string_view key);
  void NoteBlocks();

  rocksdb::Env* env_;
  TableFile file_;
  std::unique_ptr<rocksdb::SstFileWriter> writer_;
  std::unique_ptr<rocksdb::Iterator> old_;  // the first old key that has not been passed
  std::string buffer_;
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_TABLE_WRITER_H_
