#ifndef DOCSIM_INDEX_TEXT_HASH_H_
#define DOCSIM_INDEX_TEXT_HASH_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/numeric/int128.h"

namespace docsim {

// XXH3. Its values are stored, in ids and in terms, so they may never change.
absl::uint128 Hash128(std::string_view bytes, uint64_t seed = 0);

// 32 hexadecimal digits.
std::string ToHex(absl::uint128 hash);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_HASH_H_
