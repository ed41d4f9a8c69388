#include "index/search/copies.h"

#include <algorithm>

#include "index/base/parallel.h"

namespace docsim {
namespace {

constexpr size_t kRoundSize = 512;

// Decides a round of documents at a time. Threads find the best match of each among those that are
// known to stay, and which others of the round may be close. One pass in order then settles them.
class CopyFinder {
 public:
  CopyFinder(const CommitView& view, const Criteria& criteria, std::span<const DocRef> doubtful)
      : view_(view),
        with_terms_(criteria.selection),
        searched_(std::make_shared<Selection>(*criteria.selection)),
        criteria_(criteria) {
    for (const DocRef document : doubtful) Eligible(document).Erase(document.number);
    criteria_.selection = searched_;
  }

  absl::Status Decide(std::span<const DocRef> round, int threads,
                      absl::FunctionRef<absl::Status(DocRef, const Match&)> visit) {
    undecided_.assign(view_.segments(), DocSet());
    for (const DocRef document : round) {
      if (!with_terms_->eligible[document.segment].Has(document.number)) continue;
      Eligible(document).Insert(document.number);
      undecided_[document.segment].Insert(document.number);
    }
    std::vector<Findings> findings(round.size());
    RETURN_IF_ERROR(ParallelFor(round.size(), {threads},
                                [&](size_t i) { return Search(round[i], findings[i]); }));
    for (size_t i = 0; i < round.size(); ++i) {
      RETURN_IF_ERROR(Settle(round[i], findings[i], visit));
    }
    return absl::OkStatus();
  }

 private:
  struct Findings {
    std::vector<Match> best;  // one or none
    std::vector<DocRef> undecided;
  };

  DocSet& Eligible(DocRef document) { return searched_->eligible[document.segment]; }
  bool IsUndecided(DocRef document) const {
    return undecided_[document.segment].Has(document.number);
  }

  // No document of the segment from this one on is searched.
  uint32_t End(uint32_t segment) const {
    const std::span<const uint64_t> words = searched_->eligible[segment].words();
    size_t end = words.size();
    while (end > 0 && words[end - 1] == 0) --end;
    return 64 * end;
  }

  absl::Status Search(DocRef document, Findings& findings) const {
    Matcher matcher(view_, criteria_);
    matcher.SetQuery(document);
    TopK top(1, criteria_.least_value);
    for (uint32_t segment = 0; segment < view_.segments(); ++segment) {
      if (!matcher.Scan(segment, End(segment))) continue;
      for (const Candidate candidate : matcher.Candidates()) {
        const DocRef other{segment, static_cast<DocNumber>(candidate.number)};
        if (IsUndecided(other)) {
          findings.undecided.push_back(other);
        } else if (candidate.key >= matcher.plan().KeyFloor(top.floor())) {
          top.Offer(matcher.Score(other), matcher.reader());
        }
      }
      matcher.reader().Release();
    }
    findings.best = top.Take(matcher.reader());
    return matcher.reader().status();
  }

  absl::Status Settle(DocRef document, Findings& findings,
                      absl::FunctionRef<absl::Status(DocRef, const Match&)> visit) {
    std::erase_if(findings.undecided, [&](DocRef other) {
      return IsUndecided(other) || !Eligible(other).Has(other.number);
    });
    if (!findings.undecided.empty()) {
      Matcher matcher(view_, criteria_);
      matcher.SetQuery(document);
      TopK top(1, criteria_.least_value);
      for (const Match& match : findings.best) top.Offer(match, matcher.reader());
      for (const DocRef other : findings.undecided)
        top.Offer(matcher.Score(other), matcher.reader());
      findings.best = top.Take(matcher.reader());
      RETURN_IF_ERROR(matcher.reader().status());
    }
    if (IsUndecided(document)) undecided_[document.segment].Erase(document.number);
    if (findings.best.empty()) return absl::OkStatus();
    Eligible(document).Erase(document.number);
    return visit(document, findings.best[0]);
  }

  const CommitView& view_;
  const std::shared_ptr<const Selection> with_terms_;
  const std::shared_ptr<Selection> searched_;  // those that stay, and this round's
  Criteria criteria_;
  Documents undecided_;
};

}  // namespace

absl::Status FindCopies(const CommitView& view, const Criteria& criteria,
                        std::span<const DocRef> doubtful, const Work& work,
                        absl::FunctionRef<absl::Status(DocRef, const Match&)> visit) {
  CopyFinder finder(view, criteria, doubtful);
  for (size_t first = 0; first < doubtful.size(); first += kRoundSize) {
    const auto round = doubtful.subspan(first, std::min(kRoundSize, doubtful.size() - first));
    RETURN_IF_ERROR(finder.Decide(round, work.threads, visit));
    RETURN_IF_ERROR(ReportProgress(work, first + round.size(), doubtful.size()));
  }
  return absl::OkStatus();
}

}  // namespace docsim
