#ifndef DOCSIM_INDEX_FORMAT_KEYS_H_
#define DOCSIM_INDEX_FORMAT_KEYS_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/hash.h"
#include "proto/index.pb.h"
#include "storage/key_space.h"

// The keys of the state, which commits overwrite. Sizes are in bytes, and numbers big-endian.
//
//   | D | page (4) |                          FrequencyPage: df of each term
//   | E | page (4) |                          FrequencyPage: the df under which norms were computed
//   | F | hash (16) |                         FileId of the file with that origin
//   | I | hash (16) |                         Location of the document with that id
//   | K | hash (16) |                         Retired: a removed document had that field
//   | L | segment (8) | kind (1) | page (4) | Column: squared TF-IDF norms
//   | N | page (4) |                          StringPage: the spelling of each term
//   | O |                                     Settings
//   | R | segment (8) |                       Column: a bit for each removed document
//   | T | term |                              Term
//
// The commit and the segments follow them (storage/key_space.h). RocksDB copies a table's first and
// last key into its MANIFEST. In this order neither is ever a user's text, which therefore leaves
// with the tables.

namespace docsim {

using storage::SegmentId;
using SegmentEntry = proto::Commit::Segment;

inline SegmentId IdOf(const SegmentEntry& entry) { return SegmentId{entry.id()}; }

// A segment is written in the order of these letters.
enum class SegmentPart : char {
  kTexts = 'a',         // StringPage
  kFields = 'b',        // StringPage: a serialised Fields for each document
  kNames = 'c',         // StringPage: id, title and label of each document
  kVectors = 'd',       // VectorPage
  kLists = 'e',         // ListPage
  kCountSquares = 'f',  // Column of float: the sum of squared counts, rounded down
  kTermCounts = 'g',    // Column of float: the number of distinct terms
  kTitleHashes = 'h',   // Column of uint32: HashTitle of each
  kEmpty = 'i',         // Column: a bit for each document without terms
  kSizes = 'j',         // Column of uint32: the document's bytes, uncompressed
  kDirectory = 'k',     // SegmentDirectory
  kArrivals = 'l',      // Column of uint64, if the segment's entry says so: see arrivals.h
  kLogSquares = 'm',    // Column of float, from the second format: the sum of (1 + ln count)^2
  kValues = 'n',        // ValueColumn, for each key that the directory names
};

// The norms that depend on IDF, and so are a part of the state.
enum class NormKind : uint8_t { kLogTfidf = 0, kTfidf = 1 };

inline constexpr std::string_view kFrequencyPrefix = "D";
inline constexpr std::string_view kFilePrefix = "F";
inline constexpr std::string_view kIdPrefix = "I";
inline constexpr std::string_view kRetiredFieldPrefix = "K";
inline constexpr std::string_view kSettingsKey = "O";
inline constexpr std::string_view kTermPrefix = "T";

std::string FrequencyKey(uint32_t page);
std::string ReferenceKey(uint32_t page);
std::string FileKey(StoredHash hash);
std::string IdKey(StoredHash hash);
std::string RetiredFieldKey(StoredHash hash);
std::string NormPrefix(SegmentId segment, NormKind kind);
std::string NormKey(SegmentId segment, NormKind kind, uint32_t page);
std::string SpellingKey(uint32_t page);
std::string RemovedKey(SegmentId segment);
std::string TermKey(std::string_view term, std::string room = {});  // which it may reuse
std::string SegmentKey(SegmentId segment, SegmentPart part, uint32_t page = 0);

// The inverse of RemovedKey; nullopt for any other key.
std::optional<SegmentId> ParseRemovedKey(std::string_view key);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_KEYS_H_
