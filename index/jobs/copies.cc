#include "index/jobs/copies.h"

#include <algorithm>
#include <memory>
#include <ranges>
#include <vector>

#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "index/format/doc_set.h"
#include "index/jobs/groups.h"
#include "index/jobs/pair_join.h"
#include "index/scan/kernel.h"
#include "index/search/ranker.h"
#include "index/snapshot/members.h"
#include "index/snapshot/selection.h"

namespace docsim {
namespace {

constexpr size_t kCopiesPerRound = 512;

// The groups that the pairs of a selection make. A copy and its original are in the same one.
class Kin {
 public:
  // Null if it is quicker to scan for each of `doubtful` documents.
  static absl::StatusOr<std::unique_ptr<const Kin>> Find(const SearchContext& context,
                                                         const Criteria& criteria, size_t doubtful,
                                                         const Work& work) {
    Kin kin(Members(context.snapshot(), criteria.selection->eligible));
    Groups groups(kin.members_.size());
    ASSIGN_OR_RETURN(const bool is_joined,
                     JoinForGroups(context, criteria, kin.members_, doubtful, work, groups));
    if (!is_joined) return nullptr;
    kin.group_of_.resize(kin.members_.size());
    for (const std::vector<uint32_t>& places : groups.List()) {
      std::vector<DocRef>& group = kin.groups_.emplace_back();
      for (const uint32_t place : places) {
        kin.group_of_[place] = kin.groups_.size() - 1;
        group.push_back(kin.members_[place]);
      }
    }
    return std::make_unique<const Kin>(std::move(kin));
  }

  // With itself; or empty, if it is in no pair.
  std::span<const DocRef> Of(DocRef member) const {
    return groups_[group_of_[members_.PlaceOf(member)]];
  }

 private:
  explicit Kin(Members members) : members_(std::move(members)) {}

  Members members_;
  std::vector<uint32_t> group_of_;
  std::vector<std::vector<DocRef>> groups_ = {{}};
};

// Decides a round of documents at a time. Threads find the closest document of each among those
// that are known to stay, and which others of the round may be close. One pass in order then
// concludes.
class CopyFinder {
 public:
  CopyFinder(const SearchContext& context, const Criteria& criteria,
             std::span<const DocRef> doubtful, const Kin* kin)
      : context_(context),
        kin_(kin),
        searched_(std::make_shared<Selection>(*criteria.selection)),
        criteria_(criteria) {
    for (const DocRef document : doubtful) Eligible(document).Erase(document.number);
    criteria_.selection = searched_;
  }

  absl::Status Decide(std::span<const DocRef> round, int threads, VisitCopy visit) {
    undecided_.assign(context_.snapshot().segments(), DocSet());
    for (const DocRef document : round) {
      Eligible(document).Insert(document.number);
      undecided_[document.segment].Insert(document.number);
    }
    std::vector<Findings> findings(round.size());
    RETURN_IF_ERROR(ParallelFor(round.size(), {threads},
                                [&](size_t i) { return Search(round[i], findings[i]); }));
    for (size_t i = 0; i < round.size(); ++i) {
      RETURN_IF_ERROR(Conclude(round[i], findings[i], visit));
    }
    return absl::OkStatus();
  }

 private:
  struct Findings {
    std::vector<ScoredDoc> best;  // one or none
    std::vector<DocRef> undecided;
  };

  DocSet& Eligible(DocRef document) { return searched_->eligible[document.segment]; }
  bool IsUndecided(DocRef document) const { return Has(undecided_, document); }

  // No document of the segment from this one on is searched.
  uint32_t End(uint32_t segment) const {
    const std::span<const uint64_t> words = searched_->eligible[segment].words();
    size_t end = words.size();
    while (end > 0 && words[end - 1] == 0) --end;
    return 64 * end;
  }

  absl::Status Search(DocRef document, Findings& findings) const {
    Ranker ranker(context_, criteria_);
    RETURN_IF_ERROR(ranker.SetQuery(document));
    TopK top(1, criteria_.least_value);
    const auto consider = [&](DocRef other, float bound) -> absl::Status {
      if (IsUndecided(other)) {
        findings.undecided.push_back(other);
      } else if (bound >= ranker.LeastBound(top.threshold())) {
        return ranker.ScoreInto(other, top);
      }
      return absl::OkStatus();
    };
    if (kin_ != nullptr &&
        IsQuickerToScore(kin_->Of(document).size(), context_.snapshot().commit().documents())) {
      for (const DocRef other : kin_->Of(document)) {
        if (ranker.MayPairWith(other)) RETURN_IF_ERROR(consider(other, INFINITY));
      }
    } else {
      for (uint32_t segment = 0; segment < context_.snapshot().segments(); ++segment) {
        ASSIGN_OR_RETURN(const bool scanned, ranker.Scan(segment, End(segment)));
        if (!scanned) continue;
        for (const Candidate candidate : ranker.Candidates())
          RETURN_IF_ERROR(consider({segment, candidate.number}, candidate.bound));
        ranker.reader().Release();
      }
    }
    ASSIGN_OR_RETURN(findings.best, top.Take(ranker.reader()));
    return absl::OkStatus();
  }

  absl::Status Conclude(DocRef document, Findings& findings, VisitCopy visit) {
    std::erase_if(findings.undecided, [&](DocRef other) {
      return IsUndecided(other) || !Eligible(other).Has(other.number);
    });
    if (!findings.undecided.empty()) {
      Ranker ranker(context_, criteria_);
      RETURN_IF_ERROR(ranker.SetQuery(document));
      TopK top(1, criteria_.least_value);
      for (const ScoredDoc& scored : findings.best)
        RETURN_IF_ERROR(top.Offer(scored, ranker.reader()));
      for (const DocRef other : findings.undecided) RETURN_IF_ERROR(ranker.ScoreInto(other, top));
      ASSIGN_OR_RETURN(findings.best, top.Take(ranker.reader()));
    }
    if (IsUndecided(document)) undecided_[document.segment].Erase(document.number);
    if (findings.best.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const bool goes, visit(document, findings.best[0]));
    if (goes) Eligible(document).Erase(document.number);
    return absl::OkStatus();
  }

  const SearchContext& context_;
  const Kin* kin_;                             // or null
  const std::shared_ptr<Selection> searched_;  // those that stay, and this round's
  Criteria criteria_;
  DocSets undecided_;
};

}  // namespace

absl::Status FindCopies(const SearchContext& context, const Criteria& criteria,
                        std::span<const DocRef> all_doubtful, const Work& work, VisitCopy visit) {
  ASSIGN_OR_RETURN(const auto kin,
                   Kin::Find(context, criteria, all_doubtful.size(), PartOf(work, 0, 2)));
  const auto may_be_copy = [&](DocRef document) {
    return Has(criteria.selection->eligible, document) && (!kin || !kin->Of(document).empty());
  };
  const auto doubtful =
      all_doubtful | std::views::filter(may_be_copy) | std::ranges::to<std::vector>();
  CopyFinder finder(context, criteria, doubtful, kin.get());
  for (size_t first = 0; first < doubtful.size(); first += kCopiesPerRound) {
    const auto round =
        std::span(doubtful).subspan(first, std::min(kCopiesPerRound, doubtful.size() - first));
    RETURN_IF_ERROR(finder.Decide(round, work.threads, visit));
    RETURN_IF_ERROR(ReportProgress(PartOf(work, 1, 2), first + round.size(), doubtful.size()));
  }
  return absl::OkStatus();
}

}  // namespace docsim
