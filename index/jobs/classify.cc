#include <algorithm>
#include <utility>
#include <vector>

#include "docsim/jobs.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/jobs/verdict.h"
#include "index/search/answers.h"
#include "index/search/criteria.h"
#include "index/search/hits.h"
#include "index/search/query_group.h"

namespace docsim {
namespace {

absl::Status CheckClassifying(const SearchContext& context, const SearchOptions& options) {
  const char* const unfit = options.recent                   ? "recent"
                            : options.expand                 ? "expand"
                            : options.offset > 0             ? "offset"
                            : !options.unlike_ids.empty()    ? "unlike_id"
                            : !options.unlike_titles.empty() ? "unlike_title"
                                                             : nullptr;
  if (unfit != nullptr)
    return BadArgument("a label comes from the nearest documents, so it takes no ",
                       OptionName{unfit});
  if (InfoOf(options.measure).is_inner_product &&
      std::min<uint64_t>(options.k, context.snapshot().commit().documents()) > kMostWeighed) {
    return BadArgument("to classify by cosine, ", OptionName{"k"}, " can be at most ",
                       kMostWeighed);
  }
  return CheckFields(context, options);
}

}  // namespace

size_t NeighborsToWeigh(Measure measure) {
  constexpr size_t kForRegression = 50;
  return InfoOf(measure).is_inner_product ? kForRegression : SearchOptions().k;
}

absl::StatusOr<std::vector<Classification>> Classify(const Searcher& searcher,
                                                     std::span<const Query> queries,
                                                     const SearchOptions& options,
                                                     const Work& work) {
  std::vector<Classification> results(queries.size());
  const auto keep = [&](size_t i, Classification vote) {
    results[i] = std::move(vote);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(ClassifyEach(searcher, queries, options, keep, work));
  return results;
}

absl::Status ClassifyEach(const Searcher& searcher, std::span<const Query> queries,
                          const SearchOptions& options,
                          const std::function<absl::Status(size_t, Classification)>& visit,
                          const Work& work) {
  const SearchContext& context = searcher.context();
  ASSIGN_OR_RETURN(const Criteria criteria, AmongLabelled(context, options));
  RETURN_IF_ERROR(CheckClassifying(context, options));
  const auto classify = [&](size_t, Ranking& ranked) -> absl::StatusOr<Classification> {
    std::erase_if(ranked.best(), [](const ScoredDoc& one) { return !one.shares_terms; });
    ASSIGN_OR_RETURN(Verdict verdict,
                     Verdict::Of(ranked.ranker().reader(), criteria.scoring, ranked.best()));
    ASSIGN_OR_RETURN(std::vector<Hit> hits, MakeHits(ranked, options));
    for (size_t i = 0; i < hits.size(); ++i) hits[i].weight = verdict.weights[i];
    return Classification{std::move(verdict.label), verdict.confidence, std::move(hits)};
  };
  return AnswerInOrder<Classification>(
      context, queries.size(),
      {.add = [&](size_t i, QueryGroup& group) { group.Add(criteria, queries[i]); },
       .make = classify,
       .bytes_of = [](const Classification& vote) { return BytesOf(vote.hits); },
       .expected_bytes =
           [&](size_t i) { return ExpectedBytes(context.snapshot(), queries[i], options); }},
      work, [&](size_t i, absl::StatusOr<Classification> vote) {
        return vote.ok() ? visit(i, *std::move(vote)) : vote.status();
      });
}

}  // namespace docsim
