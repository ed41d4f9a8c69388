#include <algorithm>
#include <functional>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"

namespace docsim::cli {
namespace {

constexpr Option kTop{"top", Kind::kCount, "N", "Only the N terms that most documents hold"};

absl::Status RunTerms(const Arguments& arguments, Console& console) {
  const auto top = arguments.Get<uint64_t>(kTop);
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  ASSIGN_OR_RETURN(std::vector<TermFrequency> terms, searcher.Terms());
  if (top) {
    std::ranges::stable_sort(terms, std::greater(), &TermFrequency::df);
    terms.resize(std::min(terms.size(), *top));
  }
  const bool json = arguments.json();
  if (!json) console.Line("documents  term", Style::kDim);
  for (const TermFrequency& term : terms) {
    if (json) {
      service::JsonLine(console.buffer()).String("term", term.term).Count("df", term.df);
    } else {
      console.Line(absl::StrFormat("%9d  %s", term.df, Legible(term.term)));
    }
    RETURN_IF_ERROR(console.FlushIfFull());
  }
  return absl::OkStatus();
}

}  // namespace

Command TermsCommand() {
  return {.name = "terms",
          .operands = "INDEX",
          .summary = "List the vocabulary, with how many documents hold each term",
          .options = {kTop},
          .examples = {{"Candidates for stop words", "docsim terms news --top 20"}},
          .run = RunTerms};
}

}  // namespace docsim::cli
