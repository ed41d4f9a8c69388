#include "index/jobs/neighbors.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "docsim/jobs.h"
#include "index/base/parallel.h"
#include "index/search/query_group.h"
#include "index/search/search.h"

namespace docsim {
namespace {

using Visit = absl::FunctionRef<absl::Status(DocRef, std::span<const Match>)>;

constexpr size_t kBytesPerDocument = 96;

absl::Status RankEach(const CommitView& view, const Criteria& criteria,
                      std::span<const DocRef> documents, const Work& work, Visit visit) {
  const size_t round_size =
      std::clamp<size_t>(view.budget().results() / sizeof(Match) / criteria.k, 1, kRoundSize);
  for (size_t first = 0; first < documents.size(); first += round_size) {
    const auto round = documents.subspan(first, std::min(round_size, documents.size() - first));
    std::vector<std::vector<Match>> matches(round.size());
    RETURN_IF_ERROR(RankInGroups(
        view, round.size(), {work.threads},
        [&](size_t i, QueryGroup& group) { return group.Add(criteria, round[i]); },
        [&](size_t i, const absl::StatusOr<Ranking*>& ranking) {
          matches[i] = std::move((*ranking)->matches);
          return (*ranking)->matcher.reader().status();
        }));
    for (size_t i = 0; i < round.size(); ++i) RETURN_IF_ERROR(visit(round[i], matches[i]));
    RETURN_IF_ERROR(ReportProgress(work, first + round.size(), documents.size()));
  }
  return absl::OkStatus();
}

// Scores are symmetric, so each pair of rounds is scanned once. A document scans only up to the end
// of its own round, and offers itself to each earlier document whose floor its key reaches. Floors
// move only between rounds, so threads share nothing that changes.
class SymmetricRanking {
 public:
  SymmetricRanking(const CommitView& view, const Criteria& criteria)
      : view_(view), criteria_(criteria) {
    for (uint32_t segment = 0; segment < view.segments(); ++segment) {
      const uint32_t size = view.entry(segment).size();
      tops_.emplace_back(size, TopK(criteria.k, criteria.least_value));
      floors_.emplace_back(ChunksFor(size) * kChunk, INFINITY);
    }
  }

  absl::Status Run(std::span<const DocRef> documents, const Work& work, Visit visit) {
    for (size_t first = 0; first < documents.size(); first += kRoundSize) {
      const size_t end = std::min(first + kRoundSize, documents.size());
      RETURN_IF_ERROR(RunRound(documents.subspan(first, end - first), work.threads));
      RETURN_IF_ERROR(ReportProgress(work, end * end / documents.size(), documents.size()));
    }
    for (const DocRef document : documents) {
      ViewReader reader(view_);
      const std::vector<Match> matches = Top(document).Take(reader);
      RETURN_IF_ERROR(reader.status());
      RETURN_IF_ERROR(visit(document, matches));
    }
    return absl::OkStatus();
  }

 private:
  TopK& Top(DocRef document) { return tops_[document.segment][document.number]; }

  absl::Status RunRound(std::span<const DocRef> round, int threads) {
    std::vector<std::vector<Match>> offers(round.size());
    RETURN_IF_ERROR(ParallelFor(round.size(), {threads},
                                [&](size_t i) { return Rank(round[i], round.back(), offers[i]); }));
    ViewReader reader(view_);
    for (size_t i = 0; i < round.size(); ++i) {
      for (const Match& offer : offers[i]) {
        Top(offer.document())
            .Offer({offer.value, round[i].segment, round[i].number, offer.shares_terms}, reader);
        RaiseFloor(offer.document());
      }
      RaiseFloor(round[i]);
    }
    return reader.status();
  }

  absl::Status Rank(DocRef document, DocRef last, std::vector<Match>& offers) {
    Matcher matcher(view_, criteria_);
    matcher.SetQuery(document);
    // Its own segment first: documents that arrived together tend to be alike.
    for (uint32_t segment = last.segment + 1; segment-- > 0;) {
      const uint32_t end = segment == last.segment ? last.number + 1 : kMaxSegmentSize;
      if (!matcher.Scan(segment, end)) continue;
      matcher.OfferBest(
          Top(document), [&](DocRef other) { return other != document && other <= last; }, 1);
      for (const Candidate candidate :
           matcher.workspace().scanner.AboveFloors(floors_[segment].data(), end)) {
        const DocRef other{segment, static_cast<DocNumber>(candidate.number)};
        const Match match = matcher.Score(other);
        if (Top(other).Takes({match.value, document.segment, document.number}, matcher.reader())) {
          offers.push_back(match);
        }
      }
    }
    return matcher.reader().status();
  }

  void RaiseFloor(DocRef document) {
    floors_[document.segment][document.number] =
        KeyFloor(criteria_.scoring, /*query_length=*/1, Top(document).floor());
  }

  const CommitView& view_;
  const Criteria& criteria_;
  std::vector<std::vector<TopK>> tops_;
  std::vector<std::vector<float>> floors_;  // infinite until a document's round is over
};

}  // namespace

absl::Status RankAll(const CommitView& view, const Criteria& criteria,
                     std::span<const DocRef> documents, bool all_members, const Work& work,
                     Visit visit) {
  const size_t bytes = view.commit().documents() * (kBytesPerDocument + criteria.k * sizeof(Match));
  if (!all_members || bytes > view.budget().results())
    return RankEach(view, criteria, documents, work, visit);
  return SymmetricRanking(view, criteria).Run(documents, work, visit);
}

absl::Status Neighbors(
    const Searcher& searcher, const SearchOptions& options, Shard shard,
    const std::function<absl::Status(std::string_view id, std::span<const Hit> hits)>& visit,
    const Work& work) {
  if (shard.number < 1 || shard.number > shard.count) {
    return absl::InvalidArgumentError(absl::StrFormat(
        "there is no shard %d of %d. Shards count from 1", shard.number, shard.count));
  }
  const CommitView& view = searcher.view();
  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::Of(view, options));
  RETURN_IF_ERROR(CheckFields(view, options));
  ASSIGN_OR_RETURN(const auto all, view.Select({}));
  const std::vector<DocRef> documents = all->Members();
  const size_t first = documents.size() * (shard.number - 1) / shard.count;
  const size_t end = documents.size() * shard.number / shard.count;
  return RankAll(view, criteria, std::span(documents).subspan(first, end - first),
                 shard.count == 1 && options.where.empty() && options.scope.empty(), work,
                 [&](DocRef document, std::span<const Match> matches) -> absl::Status {
                   Matcher matcher(view, criteria);
                   if (options.explain) matcher.SetQuery(document);
                   const std::string_view id = matcher.reader().Id(document);
                   ASSIGN_OR_RETURN(const auto hits, MakeHits(matcher, matches, options));
                   return visit(id, hits);
                 });
}

}  // namespace docsim
