#include "storage/table_scan.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/message_lite.h>
#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <optional>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "storage/errors.h"
#include "storage/rocks.h"

// A block, as RocksOptions has RocksDB write it. Numbers are little-endian, or varints.
//
//   entry:    shared | unshared | value size | the key's unshared bytes | value
//   key:      docsim's key | 1 for a value, 0 for a deletion | sequence number (7 bytes)
//   block:    entry ... | 0 (4 bytes) | more restarts (4 each) | their number (4) | trailer
//   trailer:  0, for no compression | the low half of XXH3 over all before the trailer (4)
//
// No entry starts with two zeros, so they mark the end of the entries.

namespace docsim::storage {
namespace {

constexpr size_t kKeyTailBytes = 8;
constexpr size_t kMaxKeyBytes = 2048;
constexpr size_t kTrailerBytes = 5;
constexpr size_t kSectorBytes = 4096;
constexpr size_t kWindowBytes = 256 << 10;

uint32_t Word(std::string_view bytes) {
  uint32_t word = 0;
  std::memcpy(&word, bytes.data(), sizeof word);
  return word;
}

// A moving view of a file, in which a sector that cannot be read is zeros.
class Window {
 public:
  Window(const File& file, uint64_t size) : file_(file), size_(size) {}

  // Shorter at the end of the file. It lasts until the next call.
  std::string_view At(uint64_t offset, uint64_t size) {
    offset = std::min(offset, size_);
    size = std::min(size, size_ - offset);
    if (offset < start_ || offset + size > start_ + bytes_.size()) Load(offset, size);
    return std::string_view(bytes_).substr(offset - start_, size);
  }

 private:
  void Load(uint64_t offset, uint64_t size) {
    start_ = offset / kSectorBytes * kSectorBytes;
    bytes_.assign(std::min(offset - start_ + std::max(size, kWindowBytes), size_ - start_), '\0');
    if (file_.Read(start_, bytes_.size(), bytes_.data()).ok()) return;
    for (size_t at = 0; at < bytes_.size(); at += kSectorBytes) {
      file_.Read(start_ + at, std::min(kSectorBytes, bytes_.size() - at), &bytes_[at])
          .IgnoreError();
    }
  }

  const File& file_;
  uint64_t size_;
  uint64_t start_ = 0;
  std::string bytes_;
};

struct Entry {
  std::string key;  // with its tail
  uint64_t value_offset = 0;
  uint32_t value_size = 0;

  bool is_value() const { return key[key.size() - kKeyTailBytes] == 1; }
};

// Strict, because after damage it is tried at every byte.
std::optional<Entry> ParseEntry(Window& window, uint64_t offset, std::string_view previous_key) {
  const std::string_view head = window.At(offset, 16 + kMaxKeyBytes);
  google::protobuf::io::CodedInputStream input(reinterpret_cast<const uint8_t*>(head.data()),
                                               static_cast<int>(head.size()));
  uint32_t shared = 0;
  uint32_t unshared = 0;
  Entry entry;
  if (!input.ReadVarint32(&shared) || shared > previous_key.size() ||
      !input.ReadVarint32(&unshared) || !input.ReadVarint32(&entry.value_size) ||
      unshared > head.size() - input.CurrentPosition() || shared + unshared <= kKeyTailBytes) {
    return std::nullopt;
  }
  entry.key = previous_key.substr(0, shared);
  entry.key += head.substr(input.CurrentPosition(), unshared);
  entry.value_offset = offset + input.CurrentPosition() + unshared;
  const auto kind = static_cast<uint8_t>(entry.key[entry.key.size() - kKeyTailBytes]);
  if (kind > 1 || !entry.key.ends_with(std::string_view("\0\0", 2))) return std::nullopt;
  return entry;
}

// The end of the sound block at `start`, if there is one.
std::optional<uint64_t> ParseBlock(Window& window, uint64_t start, std::vector<Entry>& entries) {
  entries.clear();
  uint64_t end = start;
  do {
    // A block is closed once it has reached its size.
    if (end - start > kBlockBytes) return std::nullopt;
    std::optional<Entry> entry =
        ParseEntry(window, end, entries.empty() ? "" : std::string_view(entries.back().key));
    if (!entry) return std::nullopt;
    end = entry->value_offset + entry->value_size;
    entries.push_back(*std::move(entry));
  } while (window.At(end, 2) != std::string_view("\0\0", 2));

  const size_t restarts = (entries.size() + kEntriesPerRestart - 1) / kEntriesPerRestart;
  end += sizeof(uint32_t) * (restarts + 1);
  const std::string_view block = window.At(start, end - start + kTrailerBytes);
  if (block.size() < end - start + kTrailerBytes ||
      Word(block.substr(end - start + 1)) !=
          static_cast<uint32_t>(XXH3_64bits(block.data(), end - start))) {
    return std::nullopt;
  }
  return end + kTrailerBytes;
}

}  // namespace

absl::StatusOr<std::vector<std::string>> ListTables(const Folder& folder, std::string_view name) {
  ASSIGN_OR_RETURN(std::vector<std::string> names, folder.List(name));
  std::erase_if(names, [](const std::string& file) {
    return !file.ends_with(".sst") ||
           !std::all_of(file.begin(), file.end() - 4, absl::ascii_isdigit);
  });
  std::ranges::sort(names, {},
                    [](const std::string& file) { return std::pair(file.size(), file); });
  for (std::string& file : names) file = absl::StrCat(std::string(name), "/", file);
  return names;
}

absl::Status ScanTable(const File& table, VisitEntry visit, uint64_t limit) {
  ASSIGN_OR_RETURN(const FileStatus status, table.Stat());
  Window window(table, status.st_size);
  std::vector<Entry> entries;
  for (uint64_t start = 0; start < std::min<uint64_t>(status.st_size, limit);) {
    const std::optional<uint64_t> end = ParseBlock(window, start, entries);
    start = end.value_or(start + 1);
    if (!end) continue;
    for (const Entry& entry : entries) {
      if (!entry.is_value()) continue;
      const std::string_view value = window.At(entry.value_offset, entry.value_size);
      if (!visit({entry.key.data(), entry.key.size() - kKeyTailBytes}, value,
                 {entry.value_offset, entry.value_size, XXH3_64bits(value.data(), value.size())})) {
        return absl::OkStatus();
      }
    }
  }
  return absl::OkStatus();
}

absl::Status ReadValue(const File& table, ValueExtent extent, ProtoMessage& message) {
  std::string bytes(extent.size, '\0');
  RETURN_IF_ERROR(table.Read(extent.offset, bytes.size(), bytes.data()).status());
  if (XXH3_64bits(bytes.data(), bytes.size()) == extent.checksum &&
      message.ParseFromString(bytes)) {
    return absl::OkStatus();
  }
  return Damaged(table.path().string() + " does not read the same twice");
}

}  // namespace docsim::storage
