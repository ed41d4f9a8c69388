#include <algorithm>

#include "cli/commands/commands.h"
#include "cli/usage/flags.h"

namespace docsim::cli {
namespace {

constexpr Flag kTop{"--top", "N", "Only the N terms that most documents hold"};

absl::Status RunTerms(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const std::optional<size_t> top, arguments.Count<size_t>(kTop));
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
      JsonLine(console.buffer()).String("term", term.term).Count("df", term.df);
    } else {
      console.Line(absl::StrFormat("%9d  %s", term.df, term.term));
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
          .flags = {kTop},
          .examples = {{"Candidates for stop words", "docsim terms news --top 20"}},
          .run = RunTerms};
}

}  // namespace docsim::cli
