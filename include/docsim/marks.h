#ifndef DOCSIM_MARKS_H_
#define DOCSIM_MARKS_H_

#include <span>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "docsim/settings.h"

namespace docsim {

struct Passage {
  std::string_view text;
  double weight = 0;  // the largest contribution of a term that it is a part of; 0 for none
};

// Cuts `text` into passages, which in order make up all of it, to show where `terms` stand in it.
// It is for display: where a term is not spelt as the text has it, a whole word is marked.
absl::StatusOr<std::vector<Passage>> MarkTerms(const Settings& settings, std::string_view text,
                                               std::span<const SharedTerm> terms);

}  // namespace docsim

#endif  // DOCSIM_MARKS_H_
