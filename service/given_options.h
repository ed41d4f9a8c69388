#ifndef DOCSIM_SERVICE_GIVEN_OPTIONS_H_
#define DOCSIM_SERVICE_GIVEN_OPTIONS_H_

#include <map>
#include <optional>
#include <span>
#include <string_view>

#include "absl/status/status.h"
#include "docsim/message.h"
#include "service/option.h"

namespace docsim::service {

// The options of one call, from a person's words for them: flags, or the parameters of a URL.
class GivenOptions {
 public:
  using WordsByName = std::map<std::string_view, Texts>;  // by Option::name; one for each time

  // Each name must be that of one of `known`. `speller` is for the warnings of input.
  absl::Status Read(std::span<const Option> known, WordsByName words, OptionSpeller speller);

  // What the rows of service/options.h set.
  const Options& options() const { return options_; }

  bool Has(const Option& option) const { return words_.contains(option.name); }

  // `Value` must be that of the option's kind.
  template <typename Value>
  std::optional<Value> Get(const Option& option) const {
    if (!Has(option)) return std::nullopt;
    return std::get<Value>(values_.at(option.name));
  }

  // As they were typed; a switch has one that is empty.
  Texts WordsOf(const Option& option) const {
    return Has(option) ? words_.at(option.name) : Texts();
  }

 private:
  WordsByName words_;
  std::map<std::string_view, OptionValue> values_;
  Options options_;
};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_GIVEN_OPTIONS_H_
