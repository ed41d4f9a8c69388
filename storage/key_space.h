#ifndef DOCSIM_STORAGE_KEY_SPACE_H_
#define DOCSIM_STORAGE_KEY_SPACE_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Keys are opaque to storage, but for two kinds:
//
//   +---+
//   | Z |                                          the Commit
//   +---+-------------+----------+----------+
//   | s | segment (8) | part (1) | page (4) |      a page of a segment
//   +---+-------------+----------+----------+
//
// A segment is one table, which lives while the commit names it. Every other key is the state,
// which commits overwrite, and must sort before the Commit's.

namespace docsim::storage {

enum class SegmentId : uint64_t {};

inline constexpr std::string_view kCommitKey = "Z";

// The prefix, then each number big-endian, so that keys sort by them.
template <typename... Numbers>
std::string MakeKey(char prefix, Numbers... numbers) {
  std::string key(1 + (sizeof(Numbers) + ...), prefix);
  char* out = &key[1];
  const auto append = [&out](uint64_t value, size_t bytes) {
    while (bytes-- > 0) *out++ = static_cast<char>(value >> (8 * bytes));
  };
  (append(static_cast<uint64_t>(numbers), sizeof(Numbers)), ...);
  return key;
}

// One of those numbers.
uint64_t ParseNumber(std::string_view bytes);

struct SegmentPageKey {
  SegmentId segment;
  char part;  // a lower-case letter
  uint32_t page = 0;
};

std::string SegmentKey(SegmentPageKey page);
// Nullopt for a key of the state, and for nearly any key of another program's database.
std::optional<SegmentPageKey> ParseSegmentKey(std::string_view key);

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_KEY_SPACE_H_
