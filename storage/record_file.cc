#include "storage/record_file.h"

#include <xxhash.h>

#include "docsim/status_macros.h"
#include "proto/index.pb.h"
#include "storage/errors.h"

namespace docsim::storage {
namespace {

constexpr off_t kMaxRecordBytes = 64 << 10;

uint64_t Checksum(const std::string& bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

}  // namespace

absl::Status ReadRecord(const Folder& folder, std::string_view name, ProtoMessage& message) {
  ASSIGN_OR_RETURN(const File file, folder.OpenToRead(name));
  ASSIGN_OR_RETURN(const FileStatus status, file.Stat());
  std::string bytes(S_ISREG(status.st_mode) ? std::min(status.st_size, kMaxRecordBytes) : 0, '\0');
  RETURN_IF_ERROR(file.Read(0, bytes.size(), bytes.data()).status());
  proto::Checksummed record;
  if (!record.ParseFromString(bytes) || record.xxh3() != Checksum(record.message()) ||
      !message.ParseFromString(record.message())) {
    return Damaged(file.path().string() + " fails its checksum");
  }
  return absl::OkStatus();
}

// The file is one Checksummed, which holds the serialised message and its XXH3.
absl::Status WriteRecord(const Folder& folder, std::string_view name, const ProtoMessage& message) {
  proto::Checksummed record;
  record.set_message(message.SerializeAsString());
  record.set_xxh3(Checksum(record.message()));
  const std::string draft = std::string(name).append(kDraftSuffix);
  ASSIGN_OR_RETURN(const File file, folder.Create(draft));
  absl::Status status = file.Append(record.SerializeAsString());
  if (status.ok()) status = file.Sync();
  if (status.ok()) status = folder.Rename(draft, name);
  if (status.ok()) return folder.SyncFolder("");
  folder.RemoveFile(draft).IgnoreError();
  return status;
}

}  // namespace docsim::storage
