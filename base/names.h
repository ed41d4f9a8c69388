#ifndef DOCSIM_BASE_NAMES_H_
#define DOCSIM_BASE_NAMES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/quote.h"
#include "docsim/message.h"

namespace docsim {

// The one of `all` whose Name is `name`. InvalidArgument lists the names; `subject` is their kind.
template <typename Enum>
absl::StatusOr<Enum> ParseName(std::string_view subject, const std::vector<Enum>& all,
                               std::string_view name) {
  std::string names;
  for (const Enum one : all) {
    if (Name(one) == name) return one;
    names.append(names.empty() ? "" : ", ").append(Name(one));
  }
  return BadArgument("unknown ", subject, " ", Quoted(name), ". Use one of: ", names);
}

}  // namespace docsim

#endif  // DOCSIM_BASE_NAMES_H_
