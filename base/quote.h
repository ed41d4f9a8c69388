#ifndef DOCSIM_BASE_QUOTE_H_
#define DOCSIM_BASE_QUOTE_H_

#include <span>
#include <string>
#include <string_view>

namespace docsim {

// `bytes` with each one that is not UTF-8 written as %XX.
std::string Printable(std::string_view bytes);

// A name from the input, for a message: in quotes, escaped, and cut short if it is long.
std::string Quoted(std::string_view name);

// The first few of `names`, quoted, with commas.
std::string QuotedList(std::span<const std::string> names);

}  // namespace docsim

#endif  // DOCSIM_BASE_QUOTE_H_
