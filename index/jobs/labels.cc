#include <algorithm>
#include <map>

#include "docsim/jobs.h"

#include "index/jobs/neighbors.h"
#include "index/search/answers.h"
#include "index/search/search.h"

namespace docsim {
namespace {

absl::StatusOr<Criteria> AmongLabelled(const CommitView& view, const SearchOptions& options) {
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(view, options, /*labelled=*/true));
  if (std::ranges::all_of(criteria.selection->members, &DocSet::empty)) {
    return absl::FailedPreconditionError(
        std::string(options.where.empty() && options.scope.empty()
                        ? "no document"
                        : "no document that meets --where") +
        " has a label. Add documents with --label COLUMN or --set label=NAME");
  }
  return criteria;
}

std::string_view LabelOf(ViewReader& reader, DocRef document) {
  return reader.NamesOf(document).label.value_or("");
}

Classification Vote(ViewReader& reader, Scoring scoring, std::span<const Match> matches) {
  constexpr double kTie = 1e-12;
  std::map<std::string_view, double> votes;
  double total = 0;
  for (const Match& match : matches) {
    if (!match.shares_terms) continue;
    const double shown = scoring.Shown(match.value);
    const double weight = scoring.measure == Measure::kEuclidean ? 1 / (1 + shown) : shown;
    votes[LabelOf(reader, match.document())] += weight;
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
  const CommitView& view = searcher.view();
  ASSIGN_OR_RETURN(const Criteria criteria, AmongLabelled(view, options));
  RETURN_IF_ERROR(CheckFields(view, options));
  const auto classify = [&](size_t, Ranking& ranked) -> absl::StatusOr<Classification> {
    std::erase_if(ranked.matches, [](const Match& match) { return !match.shares_terms; });
    Classification vote = Vote(ranked.matcher.reader(), criteria.scoring, ranked.matches);
    ASSIGN_OR_RETURN(vote.hits, MakeHits(ranked.matcher, ranked.matches, options));
    return vote;
  };
  return AnswerInOrder<Classification>(
      view, queries.size(),
      {.add = [&](size_t i, QueryGroup& group) { return group.Add(criteria, queries[i]); },
       .make = classify,
       .bytes_of = [](const Classification& vote) { return BytesOf(vote.hits); },
       .expected_bytes = [&](size_t i) { return ExpectedBytes(view, queries[i], options); }},
      work, [&](size_t i, absl::StatusOr<Classification> vote) {
        return vote.ok() ? visit(i, *std::move(vote)) : vote.status();
      });
}

absl::StatusOr<Evaluation> Evaluate(const Searcher& searcher, const SearchOptions& options,
                                    const Work& work) {
  ASSIGN_OR_RETURN(const Criteria criteria, AmongLabelled(searcher.view(), options));
  Scoreboard scoreboard;
  RETURN_IF_ERROR(
      RankAll(searcher.view(), criteria, criteria.selection->Members(), /*all_members=*/true, work,
              [&](DocRef document, std::span<const Match> matches) {
                ViewReader reader(searcher.view());
                const std::string_view label = LabelOf(reader, document);
                const auto alike = std::ranges::count_if(matches, [&](const Match& match) {
                  return LabelOf(reader, match.document()) == label;
                });
                scoreboard.Add(label, Vote(reader, criteria.scoring, matches).label,
                               static_cast<double>(alike) / static_cast<double>(options.k));
                return reader.status();
              }));
  return scoreboard.Summarize();
}

}  // namespace docsim
