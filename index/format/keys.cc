#include "index/format/keys.h"

namespace docsim {
namespace {

using storage::MakeKey;

constexpr char kNormPrefix = 'L';
constexpr char kRemovedPrefix = 'R';

}  // namespace

std::string FrequencyKey(uint32_t page) { return MakeKey(kFrequencyPrefix[0], page); }
std::string ReferenceKey(uint32_t page) { return MakeKey('E', page); }
std::string FileKey(StoredHash hash) { return MakeKey(kFilePrefix[0], hash.high, hash.low); }
std::string IdKey(StoredHash hash) { return MakeKey(kIdPrefix[0], hash.high, hash.low); }
std::string RetiredFieldKey(StoredHash hash) {
  return MakeKey(kRetiredFieldPrefix[0], hash.high, hash.low);
}
std::string NormPrefix(SegmentId segment, NormKind kind) {
  return MakeKey(kNormPrefix, segment, kind);
}
std::string SpellingKey(uint32_t page) { return MakeKey('N', page); }
std::string RemovedKey(SegmentId segment) { return MakeKey(kRemovedPrefix, segment); }
std::string TermKey(std::string_view term, std::string room) {
  room.assign(kTermPrefix).append(term);
  return room;
}

std::string NormKey(SegmentId segment, NormKind kind, uint32_t page) {
  return MakeKey(kNormPrefix, segment, kind, page);
}

std::string SegmentKey(SegmentId segment, SegmentPart part, uint32_t page) {
  return storage::SegmentKey({segment, static_cast<char>(part), page});
}

std::optional<SegmentId> ParseRemovedKey(std::string_view key) {
  if (key.size() != 1 + sizeof(SegmentId) || key[0] != kRemovedPrefix) return std::nullopt;
  return SegmentId{storage::ParseNumber(key.substr(1))};
}

}  // namespace docsim
