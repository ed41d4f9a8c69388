#ifndef DOCSIM_STORAGE_KEYS_H_
#define DOCSIM_STORAGE_KEYS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// The key layout. Numbers are big-endian, so keys sort by them.
//
// The state, which commits overwrite:
//   D page               FrequencyPage: df of each term
//   E page               FrequencyPage: the df under which lengths were computed
//   I hash               Location of the document with that id
//   K hash               Retired: a removed document had the key with that hash
//   L segment kind page  Column: squared TF-IDF lengths
//   N page               StringPage: the spelling of each term
//   O                    Settings
//   R segment            Column: a bit for each removed document
//   T term               Term
//   Z                    Commit
//
// The segments, each one table that never changes:
//   s segment part page
//
// RocksDB copies a table's first and last key into its MANIFEST. In this order neither is ever a
// user's text, which therefore leaves with the tables.

namespace docsim::storage {

enum class SegmentId : uint64_t {};

struct IdHash {
  uint64_t high = 0;
  uint64_t low = 0;

  auto operator<=>(const IdHash&) const = default;
  template <typename H>
  friend H AbslHashValue(H state, const IdHash& hash) {
    return H::combine(std::move(state), hash.low);
  }
};

// In the order in which a segment is written.
enum class SegmentPart : char {
  kTexts = 'a',         // StringPage
  kFields = 'b',        // StringPage: a serialised Fields for each document
  kNames = 'c',         // StringPage: id, title and label of each document
  kVectors = 'd',       // VectorPage
  kLists = 'e',         // ListPage
  kCountSquares = 'f',  // Column of float: the sum of squared counts, rounded down
  kTermCounts = 'g',    // Column of float: the number of distinct terms
  kTitleHashes = 'h',   // Column of uint32: a hash of the case-folded title
  kEmpty = 'i',         // Column: a bit for each document without terms
  kSizes = 'j',         // Column of uint32: the document's bytes, uncompressed
  kDirectory = 'k',     // SegmentDirectory
};

inline constexpr std::string_view kFrequencyPrefix = "D";
inline constexpr std::string_view kIdPrefix = "I";
inline constexpr std::string_view kSettingsKey = "O";
inline constexpr std::string_view kTermPrefix = "T";
inline constexpr std::string_view kCommitKey = "Z";

std::string FrequencyKey(uint32_t page);
std::string ReferenceKey(uint32_t page);
std::string IdKey(IdHash hash);
std::string RetiredKey(IdHash hash);
std::string LengthKey(SegmentId segment, uint8_t kind, uint32_t page);
std::string SpellingKey(uint32_t page);
std::string RemovedKey(SegmentId segment);
std::string TermKey(std::string_view term);
std::string SegmentKey(SegmentId segment, SegmentPart part, uint32_t page = 0);

// The segment that `key` belongs to; nullopt for a key of the state.
std::optional<SegmentId> SegmentOfKey(std::string_view key);

// One of the numbers in a key.
uint64_t ParseNumber(std::string_view bytes);

struct SegmentPage {
  SegmentId segment;
  SegmentPart part;
  uint32_t page = 0;
};

// The inverses of SegmentKey and RemovedKey; nullopt for any other key.
std::optional<SegmentPage> ParseSegmentKey(std::string_view key);
std::optional<SegmentId> ParseRemovedKey(std::string_view key);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_KEYS_H_
