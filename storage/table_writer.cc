#include "storage/table_writer.h"

#include <google/protobuf/message_lite.h>
#include <rocksdb/db.h>
#include <rocksdb/sst_file_writer.h>

#include "docsim/status_macros.h"
#include "storage/database.h"
#include "storage/rocks.h"

namespace docsim::storage {
namespace {

rocksdb::EnvOptions FileOptions(const rocksdb::Options& options) {
  rocksdb::EnvOptions file(options);
  file.bytes_per_sync = 4 << 20;  // starts the write-back early, so the last sync is short
  return file;
}

}  // namespace

TableWriter::TableWriter(const rocksdb::Options& options, Path path)
    : env_(options.env),
      file_{std::move(path)},
      writer_(std::make_unique<rocksdb::SstFileWriter>(FileOptions(options), options, nullptr,
                                                       /*invalidate_page_cache=*/false)) {}

absl::StatusOr<TableWriter> TableWriter::Open(const rocksdb::Options& options, Path path) {
  TableWriter table(options, std::move(path));
  RETURN_IF_ERROR(FromRocks(table.writer_->Open(table.file_.path)));
  return table;
}

TableWriter::TableWriter(TableWriter&&) noexcept = default;
// An unfinished table frees its space at once, because the disk may be full.
TableWriter::~TableWriter() {
  try {
    if (writer_ && file_.size == 0) env_->DeleteFile(file_.path).PermitUncheckedError();
  } catch (const std::bad_alloc&) {  // it goes with the rest that was staged
  }
}

void TableWriter::Supersede(const Database& old) {
  rocksdb::ReadOptions options;
  options.fill_cache = false;
  options.readahead_size = kReadAheadBytes;
  old_.reset(old.rocks().NewIterator(options));
  old_->SeekToFirst();
}

absl::Status TableWriter::DeleteOldBefore(std::string_view key) {
  for (; old_->Valid() && old_->key().ToStringView() <= key; old_->Next()) {
    if (old_->key() == key) continue;
    RETURN_IF_ERROR(FromRocks(writer_->Delete(old_->key())));
    NoteBlocks();
  }
  return FromRocks(old_->status());
}

absl::Status TableWriter::Put(std::string_view key, const ProtoMessage& message) {
  if (!message.SerializeToString(&buffer_))
    return absl::InternalError("a page is too large to store");
  return PutSerialized(key, buffer_);
}

absl::Status TableWriter::PutSerialized(std::string_view key, std::string_view message) {
  if (old_) RETURN_IF_ERROR(DeleteOldBefore(key));
  RETURN_IF_ERROR(FromRocks(writer_->Put(key, message)));
  NoteBlocks();
  return absl::OkStatus();
}

absl::Status TableWriter::Delete(std::string_view key) {
  if (old_) RETURN_IF_ERROR(DeleteOldBefore(key));
  RETURN_IF_ERROR(FromRocks(writer_->Delete(key)));
  NoteBlocks();
  return absl::OkStatus();
}

absl::Status TableWriter::Apply(const Changes& changes) {
  for (const auto& [key, message] : changes) {
    RETURN_IF_ERROR(message ? PutSerialized(key, *message) : Delete(key));
  }
  return absl::OkStatus();
}

// A block is written when the first entry of the next one arrives.
void TableWriter::NoteBlocks() {
  file_.last_block_start = writer_->FileSize();
  if (file_.first_block_end == 0) file_.first_block_end = file_.last_block_start;
}

absl::StatusOr<TableFile> TableWriter::Finish() {
  RETURN_IF_ERROR(FromRocks(writer_->Finish()));
  file_.size = writer_->FileSize();
  return file_;
}

}  // namespace docsim::storage
