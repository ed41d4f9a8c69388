#ifndef DOCSIM_SUGGEST_H_
#define DOCSIM_SUGGEST_H_

#include <span>
#include <string>
#include <string_view>

namespace docsim {

// ` Did you mean "x" or "y"?` for the known names closest to `typed`; empty if none is close.
std::string DidYouMean(std::string_view typed, std::span<const std::string> known);

}  // namespace docsim

#endif  // DOCSIM_SUGGEST_H_
