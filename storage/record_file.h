#ifndef DOCSIM_STORAGE_RECORD_FILE_H_
#define DOCSIM_STORAGE_RECORD_FILE_H_

#include <string_view>

#include "absl/status/status.h"
#include "storage/folder.h"

// Small files outside RocksDB, each one message with a checksum.

namespace docsim::storage {

inline constexpr std::string_view kDraftSuffix = ".new";

// NotFound if the file is missing; DataLoss if it is no such file as WriteRecord makes.
absl::Status ReadRecord(const Folder& folder, std::string_view name, ProtoMessage& message);

// Replaces the file in one step, durably, by way of `name` + kDraftSuffix.
absl::Status WriteRecord(const Folder& folder, std::string_view name, const ProtoMessage& message);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_RECORD_FILE_H_
