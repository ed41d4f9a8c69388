#include "storage/keys.h"

namespace docsim::storage {
namespace {

constexpr char kRemovedPrefix = 'R';
constexpr char kSegmentPrefix = 's';

template <typename... Numbers>
std::string Key(char prefix, Numbers... numbers) {
  std::string key(1 + (sizeof(Numbers) + ...), prefix);
  char* out = &key[1];
  const auto append = [&out](uint64_t value, size_t bytes) {
    while (bytes-- > 0) *out++ = static_cast<char>(value >> (8 * bytes));
  };
  (append(static_cast<uint64_t>(numbers), sizeof(Numbers)), ...);
  return key;
}

}  // namespace

uint64_t ParseNumber(std::string_view bytes) {
  uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<uint8_t>(byte);
  return number;
}

std::string FrequencyKey(uint32_t page) { return Key(kFrequencyPrefix[0], page); }
std::string ReferenceKey(uint32_t page) { return Key('E', page); }
std::string IdKey(IdHash hash) { return Key(kIdPrefix[0], hash.high, hash.low); }
std::string RetiredKey(IdHash hash) { return Key('K', hash.high, hash.low); }
std::string SpellingKey(uint32_t page) { return Key('N', page); }
std::string RemovedKey(SegmentId segment) { return Key(kRemovedPrefix, segment); }
std::string TermKey(std::string_view term) { return std::string(kTermPrefix).append(term); }

std::string LengthKey(SegmentId segment, uint8_t kind, uint32_t page) {
  return Key('L', segment, kind, page);
}

std::string SegmentKey(SegmentId segment, SegmentPart part, uint32_t page) {
  return Key(kSegmentPrefix, segment, part, page);
}

std::optional<SegmentId> SegmentOfKey(std::string_view key) {
  if (key.size() <= sizeof(SegmentId) || key[0] != kSegmentPrefix) return std::nullopt;
  return SegmentId{ParseNumber(key.substr(1, sizeof(SegmentId)))};
}

std::optional<SegmentPage> ParseSegmentKey(std::string_view key) {
  constexpr size_t kPartAt = 1 + sizeof(SegmentId);
  if (key.size() != kPartAt + 1 + sizeof(uint32_t) || key[0] != kSegmentPrefix) return std::nullopt;
  const SegmentPart part{key[kPartAt]};
  if (part < SegmentPart::kTexts || part > SegmentPart::kDirectory) return std::nullopt;
  return SegmentPage{*SegmentOfKey(key), part,
                     static_cast<uint32_t>(ParseNumber(key.substr(kPartAt + 1)))};
}

std::optional<SegmentId> ParseRemovedKey(std::string_view key) {
  if (key.size() != 1 + sizeof(SegmentId) || key[0] != kRemovedPrefix) return std::nullopt;
  return SegmentId{ParseNumber(key.substr(1))};
}

}  // namespace docsim::storage
