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

// Documents, plain or with weights. Without a place for `weights`, those are an error.
inline absl::Status PutDocuments(OptionValue& value, Texts& names,
                                 Query::Weights* weights = nullptr) {
  auto* const given = std::get_if<Query::Weights>(&value);
  if (given == nullptr) return Put<Texts>(value, names);
  if (weights == nullptr) {
    return BadArgument("a dislike has the weight ", kDislike, ". Give other weights under ",
                       OptionName{"id"}, " or ", OptionName{"title"});
  }
  *weights = std::move(*given);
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
