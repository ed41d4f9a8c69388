#include "service/given_options.h"

#include <utility>

#include "docsim/status_macros.h"

namespace docsim::service {

absl::Status GivenOptions::Read(std::span<const Option> known, WordsByName words,
                                OptionSpeller speller) {
  words_ = std::move(words);
  options_.input.speller = speller;
  for (const Option& option : known) {
    if (!Has(option)) continue;
    OptionValue& value = values_[option.name];
    ASSIGN_OR_RETURN(value, ParseValue(option, words_[option.name]));
    if (option.set != nullptr) RETURN_IF_ERROR(option.set(value, options_));
  }
  return absl::OkStatus();
}

}  // namespace docsim::service
