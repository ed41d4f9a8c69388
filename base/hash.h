#ifndef DOCSIM_BASE_HASH_H_
#define DOCSIM_BASE_HASH_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"

namespace docsim {

// XXH3. Its values are stored, in ids and in terms, so they may never change.
absl::uint128 Hash128(std::string_view bytes, uint64_t seed = 0);

// Hash128 as a part of a stored key. It packs into tables more tightly than absl::uint128 does.
struct StoredHash {
  static StoredHash Of(std::string_view bytes, uint64_t seed) {
    const absl::uint128 hash = Hash128(bytes, seed);
    return {absl::Uint128High64(hash), absl::Uint128Low64(hash)};
  }

  uint64_t high = 0;
  uint64_t low = 0;

  auto operator<=>(const StoredHash&) const = default;

  template <typename H>
  friend H AbslHashValue(H state, const StoredHash& hash) {
    return H::combine(std::move(state), hash.low);
  }
};

// 32 hexadecimal digits.
std::string ToHex(absl::uint128 hash);

}  // namespace docsim

#endif  // DOCSIM_BASE_HASH_H_
