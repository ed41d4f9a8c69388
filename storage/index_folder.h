#ifndef DOCSIM_STORAGE_INDEX_FOLDER_H_
#define DOCSIM_STORAGE_INDEX_FOLDER_H_

#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "proto/index.pb.h"
#include "storage/folder.h"

// An index's folder:
//
//   DOCSIM       marks the folder as ours, and records the last acknowledged commit
//   docsim.lock  names the writer
//   db/          RocksDB, which deletes any file there whose name looks like its own
//   staging/     unpublished work of the writer

namespace docsim::storage {

inline constexpr std::string_view kHeadName = "DOCSIM";
inline constexpr std::string_view kDatabaseName = "db";
inline constexpr std::string_view kStagingName = "staging";
inline constexpr std::string_view kBackupMarkName = "DOCSIM-BACKUPS";

// Folder::Open, with NoIndex for a missing folder.
absl::StatusOr<std::shared_ptr<Folder>> OpenIndexFolder(const Place& place);
absl::Status NoIndex(const Path& path);

// NotFound for an empty folder; FailedPrecondition if it holds something else; Unimplemented for a
// newer format. DataLoss only if checksummed tables prove that it is an index: names prove nothing.
absl::StatusOr<proto::Head> ReadHead(const Folder& folder);
// Whether that outcome is one of an index, sound or not.
inline bool ShowsIndex(const absl::Status& head) {
  return head.ok() || absl::IsDataLoss(head) || absl::IsUnimplemented(head);
}

absl::Status WriteHead(const Folder& folder, proto::Head head);
absl::Status Acknowledge(const Folder& folder, const proto::Commit& commit, bool is_copy);

// Whether `commit` holds all that `head` says was acknowledged.
bool IsCurrent(const proto::Commit& commit, const proto::Head& head);

// Whether `path` is an index, sound or not.
bool IsIndex(const Path& path);

// As docsim::IsReadableByAll.
bool IsReadableByAll(const Path& path);

// The owner, group and modes of the file `mark` and the folder `subfolder`; either may be missing.
absl::StatusOr<Access> AccessOf(const Folder& folder, std::string_view mark,
                                std::string_view subfolder);

// FailedPrecondition for a place that an index's writer might clear.
absl::Status RefuseInsideIndex(const Path& path);

absl::Status CheckFormat(uint32_t format, const Path& path);

// Whether a file manager, not a user, puts a file of this name into folders.
bool IsDesktopLitter(std::string_view name);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_INDEX_FOLDER_H_
