#ifndef DOCSIM_STORAGE_TABLE_SCAN_H_
#define DOCSIM_STORAGE_TABLE_SCAN_H_

#include <cstdint>
#include <limits>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "storage/file.h"
#include "storage/folder.h"

// Reads tables without RocksDB, which gives up a whole table for one fault in its index or footer,
// or for a missing end. Every block that passes its checksum is found here, wherever it lies.

namespace docsim::storage {

// The names of the tables in a subfolder, oldest first.
absl::StatusOr<std::vector<std::string>> ListTables(const Folder& folder, std::string_view name);

// Where a value lies in its table.
struct ValueExtent {
  uint64_t offset = 0;
  uint32_t size = 0;
  uint64_t checksum = 0;
};

// Visits the key and value of each entry that is no deletion, in order, until `visit` returns false
// or the next block would start at `limit` or later. Bytes that cannot be read are passed over, and
// the file's folder keeps the failure.
using VisitEntry =
    absl::FunctionRef<bool(std::string_view key, std::string_view value, ValueExtent extent)>;
absl::Status ScanTable(const File& table, VisitEntry visit,
                       uint64_t limit = std::numeric_limits<uint64_t>::max());

// DataLoss if the bytes are not those that the scan saw.
absl::Status ReadValue(const File& table, ValueExtent extent, ProtoMessage& message);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_TABLE_SCAN_H_
