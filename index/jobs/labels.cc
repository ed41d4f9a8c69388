#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/jobs.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "index/format/doc_set.h"
#include "index/format/document_pages.h"
#include "index/jobs/neighbors.h"
#include "index/scoring/scoring.h"
#include "index/search/answers.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/hits.h"
#include "index/search/query_group.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {
namespace {

absl::StatusOr<Criteria> AmongLabelled(const SearchContext& context, const SearchOptions& options) {
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(context, options, /*labelled=*/true));
  if (std::ranges::all_of(criteria.selection->members, &DocSet::empty)) {
    const bool is_filtered = !options.where.empty() || !options.scope.empty();
    return MakeError(absl::StatusCode::kFailedPrecondition, "no document",
                     is_filtered ? Message(" that meets ", OptionName{"where"}) : Message(),
                     " has a label. Add documents with a ", OptionName{"label"},
                     " column, or give them one with ", OptionName{"set"});
  }
  return criteria;
}

absl::StatusOr<std::string_view> LabelOf(SnapshotReader& reader, DocRef document) {
  ASSIGN_OR_RETURN(const Names names, reader.NamesOf(document));
  return names.label.value_or("");
}

absl::StatusOr<Classification> Vote(SnapshotReader& reader, Scoring scoring,
                                    std::span<const ScoredDoc> voters) {
  constexpr double kTie = 1e-12;
  std::map<std::string_view, double> votes;
  double total = 0;
  for (const ScoredDoc& voter : voters) {
    if (!voter.shares_terms) continue;
    ASSIGN_OR_RETURN(const std::string_view label, LabelOf(reader, voter.document()));
    const double weight = scoring.similarity().Vote(voter.value);
    votes[label] += weight;
    total += weight;
  }
  Classification result;
  for (const auto& [label, weight] : votes) {
    if (weight / total > result.confidence + kTie) result = {std::string(label), weight / total};
  }
  return result;
}

class Scoreboard {
 public:
  void Add(std::string_view label, const std::optional<std::string>& predicted,
           double precision_at_k) {
    Tally& tally = labels_[std::string(label)];
    ++tally.documents;
    tally.precision_at_k += precision_at_k;
    ++tally.predicted_as[predicted];
    if (predicted) ++labels_[*predicted].predictions;
  }

  Evaluation Summarize() const {
    const auto share = [](auto part, uint64_t whole) {
      return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
    };
    Evaluation result;
    uint64_t all_right = 0;
    for (const auto& [label, tally] : labels_) {
      uint64_t right = 0;
      for (const auto& [predicted, documents] : tally.predicted_as) {
        result.confusion.push_back({label, predicted, documents});
        if (predicted == label) right = documents;
      }
      result.labels.push_back({label, tally.documents, share(tally.precision_at_k, tally.documents),
                               share(right, tally.predictions), share(right, tally.documents)});
      result.documents += tally.documents;
      result.precision_at_k += tally.precision_at_k;
      all_right += right;
    }
    result.precision_at_k = share(result.precision_at_k, result.documents);
    result.accuracy = share(all_right, result.documents);
    return result;
  }

 private:
  struct Tally {
    uint64_t documents = 0;
    uint64_t predictions = 0;
    double precision_at_k = 0;  // summed
    std::map<std::optional<std::string>, uint64_t> predicted_as;
  };

  std::map<std::string, Tally> labels_;
};

}  // namespace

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
  RETURN_IF_ERROR(CheckFields(context, options));
  const auto classify = [&](size_t, Ranking& ranked) -> absl::StatusOr<Classification> {
    std::erase_if(ranked.best, [](const ScoredDoc& one) { return !one.shares_terms; });
    ASSIGN_OR_RETURN(Classification vote,
                     Vote(ranked.ranker.reader(), criteria.scoring, ranked.best));
    ASSIGN_OR_RETURN(vote.hits, MakeHits(ranked.ranker, ranked.best, options));
    return vote;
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

absl::StatusOr<Evaluation> Evaluate(const Searcher& searcher, const SearchOptions& options,
                                    const Work& work) {
  ASSIGN_OR_RETURN(const Criteria criteria, AmongLabelled(searcher.context(), options));
  Scoreboard scoreboard;
  const auto judge = [&](DocRef document, std::span<const ScoredDoc> best) -> absl::Status {
    SnapshotReader reader(searcher.context().snapshot());
    ASSIGN_OR_RETURN(const std::string_view label, LabelOf(reader, document));
    double alike = 0;
    for (const ScoredDoc& neighbor : best) {
      ASSIGN_OR_RETURN(const std::string_view other, LabelOf(reader, neighbor.document()));
      alike += other == label ? 1 : 0;
    }
    ASSIGN_OR_RETURN(const Classification vote, Vote(reader, criteria.scoring, best));
    scoreboard.Add(label, vote.label, alike / static_cast<double>(options.k));
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(RankAll(searcher.context(), criteria, MembersOf(criteria.selection->members),
                          /*all_members=*/true, work, judge));
  return scoreboard.Summarize();
}

}  // namespace docsim
