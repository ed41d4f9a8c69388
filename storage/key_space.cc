#include "storage/key_space.h"

#include <cassert>

#include "absl/strings/ascii.h"

namespace docsim::storage {
namespace {

constexpr char kSegmentPrefix = 's';
constexpr size_t kPartAt = 1 + sizeof(SegmentId);
// So the first byte of a page's number is 0, which tells these keys from another program's text.
constexpr uint64_t kMaxPages = 1 << 24;

}  // namespace

uint64_t ParseNumber(std::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

std::string SegmentKey(SegmentPageKey page) {
  assert(absl::ascii_islower(page.part) && page.page < kMaxPages);
  return MakeKey(kSegmentPrefix, page.segment, page.part, page.page);
}

std::optional<SegmentPageKey> ParseSegmentKey(std::string_view key) {
  if (key.size() != kPartAt + 1 + sizeof(uint32_t) || key[0] != kSegmentPrefix) return std::nullopt;
  const uint64_t page = ParseNumber(key.substr(kPartAt + 1));
  if (!absl::ascii_islower(key[kPartAt]) || page >= kMaxPages) return std::nullopt;
  return SegmentPageKey{SegmentId{ParseNumber(key.substr(1, sizeof(SegmentId)))}, key[kPartAt],
                        static_cast<uint32_t>(page)};
}

}  // namespace docsim::storage
