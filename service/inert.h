#ifndef DOCSIM_SERVICE_INERT_H_
#define DOCSIM_SERVICE_INERT_H_

#include <cstdint>
#include <string>
#include <string_view>

namespace docsim::service {

// `text` as one line of valid UTF-8 that can do nothing but be shown. Line breaks and tabs become
// spaces; other controls, direction overrides and stray bytes are spelled out, as in `\x1b`.
std::string Inert(std::string_view text);

// The character at `at`, which moves past it. Negative for bytes that are not UTF-8.
int32_t NextCharacter(std::string_view text, size_t& at);

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_INERT_H_
