#ifndef DOCSIM_SERVICE_SETTERS_H_
#define DOCSIM_SERVICE_SETTERS_H_

#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/input.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/option.h"

// What the rows of service/options.h are made of.

namespace docsim::service {

// Moves the value, which must be a `Given`, into `target`.
template <typename Given, typename Target>
absl::Status Put(OptionValue& value, Target& target, const Target& otherwise = {}) {
  if (std::holds_alternative<std::monostate>(value)) {
    target = otherwise;
  } else {
    target = static_cast<Target>(std::get<Given>(std::move(value)));
  }
  return absl::OkStatus();
}

// The same for a text, which `parse` reads.
template <typename Parsed, typename Target>
absl::Status PutParsed(OptionValue& value, absl::StatusOr<Parsed> (*parse)(std::string_view),
                       Target& target, const Target& otherwise = {}) {
  if (std::holds_alternative<std::monostate>(value)) {
    target = otherwise;
  } else {
    ASSIGN_OR_RETURN(target, parse(std::get<std::string>(value)));
  }
  return absl::OkStatus();
}

// The choices that are the values of an enumeration.
template <auto kAll>
std::vector<std::string_view> NamesOfAll() {
  std::vector<std::string_view> names;
  for (const auto one : kAll()) names.push_back(Name(one));
  return names;
}

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_SETTERS_H_
