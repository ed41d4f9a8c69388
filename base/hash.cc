#include "base/hash.h"

#include <xxhash.h>

#include "absl/strings/str_cat.h"

namespace docsim {

absl::uint128 Hash128(std::string_view bytes, uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return absl::MakeUint128(hash.high64, hash.low64);
}

std::string ToHex(absl::uint128 hash) {
  return absl::StrCat(absl::Hex(absl::Uint128High64(hash), absl::kZeroPad16),
                      absl::Hex(absl::Uint128Low64(hash), absl::kZeroPad16));
}

}  // namespace docsim
