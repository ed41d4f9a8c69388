#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/parallel.h"
#include "docsim/jobs.h"
#include "docsim/status_macros.h"
#include "index/jobs/neighbors.h"
#include "index/jobs/rounds.h"
#include "index/jobs/verdict.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/snapshot/selection.h"

namespace docsim {
namespace {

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

// Asks every labelled document, for its precision, its predicted label or both.
class Evaluator {
 public:
  Evaluator(const SearchContext& context, std::vector<DocRef> documents)
      : context_(context), documents_(std::move(documents)), outcomes_(documents_.size()) {}

  // Each figure is from that many of the first hits, and is left as it is for 0.
  absl::Status Ask(const Criteria& criteria, size_t for_precision, size_t for_label,
                   const Work& work) {
    std::vector<std::vector<ScoredDoc>> round;
    size_t asked = 0;
    size_t bytes = 0;
    const auto judge = [&](size_t i) {
      return Judge(asked - round.size() + i, criteria.scoring, round[i], for_precision, for_label);
    };
    const auto take = [&](DocRef, std::span<const ScoredDoc> best) -> absl::Status {
      round.emplace_back(best.begin(), best.end());
      bytes += best.size_bytes();
      if (++asked < documents_.size() && round.size() < kRoundSize &&
          bytes < context_.snapshot().budget().results())
        return absl::OkStatus();
      RETURN_IF_ERROR(ParallelFor(round.size(), {work.threads}, judge));
      round.clear();
      bytes = 0;
      return absl::OkStatus();
    };
    return RankAll(context_, criteria, documents_, /*all_members=*/true, work, take);
  }

  absl::StatusOr<Evaluation> Summarize() const {
    Scoreboard scoreboard;
    for (size_t i = 0; i < documents_.size(); ++i) {
      SnapshotReader reader(context_.snapshot());
      ASSIGN_OR_RETURN(const std::string_view label, LabelOf(reader, documents_[i]));
      scoreboard.Add(label, outcomes_[i].predicted, outcomes_[i].precision);
    }
    return scoreboard.Summarize();
  }

 private:
  struct Outcome {
    double precision = 0;
    std::optional<std::string> predicted;
  };

  absl::Status Judge(size_t i, Scoring scoring, std::vector<ScoredDoc>& best, size_t for_precision,
                     size_t for_label) {
    SnapshotReader reader(context_.snapshot());
    ASSIGN_OR_RETURN(const std::string_view label, LabelOf(reader, documents_[i]));
    double alike = 0;
    for (const ScoredDoc& neighbor : std::span(best).first(std::min(for_precision, best.size()))) {
      ASSIGN_OR_RETURN(const std::string_view other, LabelOf(reader, neighbor.document()));
      alike += other == label ? 1 : 0;
    }
    if (for_precision > 0) outcomes_[i].precision = alike / static_cast<double>(for_precision);
    if (for_label == 0) return absl::OkStatus();
    best.resize(std::min(for_label, best.size()));
    std::erase_if(best, [](const ScoredDoc& one) { return !one.shares_terms; });
    ASSIGN_OR_RETURN(Verdict verdict, Verdict::Of(reader, scoring, best));
    outcomes_[i].predicted = std::move(verdict.label);
    return absl::OkStatus();
  }

  const SearchContext& context_;
  std::vector<DocRef> documents_;
  std::vector<Outcome> outcomes_;
};

}  // namespace

absl::StatusOr<Evaluation> Evaluate(const Searcher& searcher, const SearchOptions& options,
                                    const Work& work) {
  ASSIGN_OR_RETURN(const Criteria listing, AmongLabelled(searcher.context(), options));
  const size_t weighed = NeighborsToWeigh(options.measure);
  Criteria nearest = listing;
  nearest.recency.reset();
  nearest.expand = false;
  nearest.offset = 0;
  nearest.unlike.clear();
  Evaluator evaluator(searcher.context(), MembersOf(listing.selection->members));
  if (listing.is_plain()) {
    nearest.k = std::max(listing.k, weighed);
    RETURN_IF_ERROR(evaluator.Ask(nearest, options.k, weighed, work));
  } else {
    nearest.k = weighed;
    RETURN_IF_ERROR(evaluator.Ask(listing, options.k, 0, PartOf(work, 0, 2)));
    RETURN_IF_ERROR(evaluator.Ask(nearest, 0, weighed, PartOf(work, 1, 2)));
  }
  return evaluator.Summarize();
}

}  // namespace docsim
