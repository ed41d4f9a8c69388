#include "index/jobs/neighbors.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <ranges>
#include <string_view>
#include <vector>

#include "base/ids.h"
#include "base/parallel.h"
#include "base/prefetch.h"
#include "docsim/jobs.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "index/jobs/rounds.h"
#include "index/scan/kernel.h"
#include "index/search/answers.h"
#include "index/search/hits.h"
#include "index/search/query_group.h"
#include "index/search/ranker.h"
#include "index/snapshot/planes.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {
namespace {

using VisitRanked = absl::FunctionRef<absl::Status(DocRef, std::span<const ScoredDoc>)>;

constexpr size_t kBytesPerDocument = 96;
constexpr size_t kFetchedAhead = 4;

absl::Status RankEach(const SearchContext& context, const Criteria& criteria,
                      std::span<const DocRef> documents, const Work& work, VisitRanked visit) {
  const size_t round_size = std::clamp<size_t>(
      context.snapshot().budget().results() / sizeof(ScoredDoc) / criteria.k, 1, kRoundSize);
  for (size_t first = 0; first < documents.size(); first += round_size) {
    const auto round = documents.subspan(first, std::min(round_size, documents.size() - first));
    std::vector<std::vector<ScoredDoc>> best(round.size());
    RETURN_IF_ERROR(RankInGroups(
        context, round.size(), {work.threads},
        [&](size_t i, QueryGroup& group) { group.Add(criteria, round[i]); },
        [&](size_t i, const QueryGroup::Outcome& ranking) {
          if (ranking.ok()) best[i] = std::move((*ranking)->best());
          return ranking.status();
        }));
    for (size_t i = 0; i < round.size(); ++i) RETURN_IF_ERROR(visit(round[i], best[i]));
    RETURN_IF_ERROR(ReportProgress(work, first + round.size(), documents.size()));
  }
  return absl::OkStatus();
}

// Under a symmetric measure each pair of rounds is scanned once. A document scans only up to the
// end of its own round, and offers itself to each earlier document whose threshold its bound
// reaches. Thresholds move only between rounds, so threads share nothing that changes.
class SymmetricRanking {
 public:
  SymmetricRanking(const SearchContext& context, const Criteria& criteria)
      : context_(context), criteria_(criteria) {
    for (uint32_t segment = 0; segment < context.snapshot().segments(); ++segment) {
      const uint32_t size = context.snapshot().entry(segment).size();
      tops_.emplace_back(size, TopK(criteria.k, criteria.least_value));
      thresholds_.emplace_back(ChunksFor(size) * kChunk, INFINITY);
    }
  }

  absl::Status Run(std::span<const DocRef> documents, const Work& work, VisitRanked visit) {
    const auto scanned = documents |
                         std::views::filter([&](DocRef one) { return !IsShadowed(one); }) |
                         std::ranges::to<std::vector>();
    // A shadowed document scans all the others, and so counts twice.
    const uint64_t total = scanned.size() * scanned.size() / documents.size() +
                           2 * (documents.size() - scanned.size());
    uint64_t done = 0;
    for (size_t first = 0; first < scanned.size(); first += kRoundSize) {
      const size_t end = std::min(first + kRoundSize, scanned.size());
      RETURN_IF_ERROR(RunRound(std::span(scanned).subspan(first, end - first), work.threads));
      RETURN_IF_ERROR(ReportProgress(work, done = end * end / documents.size(), total));
    }
    for (size_t first = 0; first < documents.size(); first += kRoundSize) {
      const auto round = documents.subspan(first, std::min(kRoundSize, documents.size() - first));
      std::vector<std::vector<ScoredDoc>> best(round.size());
      RETURN_IF_ERROR(ParallelFor(round.size(), {work.threads}, [&](size_t i) {
        return Finish(round[i], documents.back(), best[i]);
      }));
      for (size_t i = 0; i < round.size(); ++i) {
        RETURN_IF_ERROR(visit(round[i], best[i]));
        done += IsShadowed(round[i]) ? 2 : 0;
      }
      RETURN_IF_ERROR(ReportProgress(work, done, total));
    }
    return absl::OkStatus();
  }

 private:
  TopK& Top(DocRef document) { return tops_[document.segment][document.number]; }
  bool IsShadowed(DocRef document) const {
    return criteria_.shadows && Has(criteria_.shadows->documents(), document);
  }

  absl::Status RunRound(std::span<const DocRef> round, int threads) {
    std::vector<std::vector<ScoredDoc>> offers(round.size());
    RETURN_IF_ERROR(ParallelFor(round.size(), {threads}, [&](size_t i) -> absl::Status {
      Ranker ranker(context_, criteria_);
      RETURN_IF_ERROR(ranker.SetQuery(round[i]));
      return Rank(ranker, round[i], round.back(), &offers[i]);
    }));
    SnapshotReader reader(context_.snapshot());
    for (size_t i = 0; i < round.size(); ++i) {
      if (i + 1 < round.size()) {
        for (const ScoredDoc& offer : offers[i + 1]) Top(offer.document()).Fetch();
      }
      for (const ScoredDoc& offer : offers[i]) {
        const ScoredDoc mirrored{offer.value, round[i].segment, round[i].number,
                                 offer.shares_terms};
        RETURN_IF_ERROR(Top(offer.document()).Offer(mirrored, reader));
        RaiseThreshold(offer.document());
      }
      RaiseThreshold(round[i]);
    }
    return absl::OkStatus();
  }

  absl::Status Finish(DocRef document, DocRef last, std::vector<ScoredDoc>& best) {
    Ranker ranker(context_, criteria_);
    if (criteria_.shadows || criteria_.scoring.ties_strangers()) {
      RETURN_IF_ERROR(ranker.SetQuery(document));
      if (IsShadowed(document)) RETURN_IF_ERROR(Rank(ranker, document, last, nullptr));
      RETURN_IF_ERROR(
          ranker.OfferUnscanned(Top(document), [&](DocRef other) { return other != document; }));
    }
    ASSIGN_OR_RETURN(best, Top(document).Take(ranker.reader()));
    return absl::OkStatus();
  }

  // Without `offers`, it offers itself to none.
  absl::Status Rank(Ranker& ranker, DocRef document, DocRef last, std::vector<ScoredDoc>* offers) {
    const auto admit = [&](DocRef other) { return other != document && other <= last; };
    // Its own segment first: documents that arrived together tend to be alike.
    for (uint32_t segment = last.segment + 1; segment-- > 0;) {
      const uint32_t end = segment == last.segment ? last.number + 1 : kMaxSegmentSize;
      ASSIGN_OR_RETURN(const bool scanned, ranker.Scan(segment, end));
      if (!scanned) continue;
      RETURN_IF_ERROR(ranker.OfferBest(Top(document), admit, 1));
      if (offers == nullptr) continue;
      const std::span<const Candidate> candidates =
          ranker.workspace().scanner.AboveThresholds(thresholds_[segment].data(), end);
      ASSIGN_OR_RETURN(const DocumentCache* const cache, ranker.reader().Documents(segment));
      for (const Candidate candidate : candidates) {
        cache->FetchPointers(candidate.number);
        Prefetch(&Top({segment, candidate.number}), sizeof(TopK));
      }
      for (size_t i = 0, fetched = 0; i < candidates.size(); ++i) {
        for (; fetched < std::min(i + kFetchedAhead, candidates.size()); ++fetched) {
          cache->FetchVector(candidates[fetched].number);
          Top({segment, candidates[fetched].number}).Fetch();
        }
        const Candidate candidate = candidates[i];
        ASSIGN_OR_RETURN(const ScoredDoc other, ranker.Score({segment, candidate.number}));
        const ScoredDoc mirrored{other.value, document.segment, document.number};
        ASSIGN_OR_RETURN(const bool is_taken,
                         Top(other.document()).Takes(mirrored, ranker.reader()));
        if (is_taken && !ranker.IsLeftForLast(other)) offers->push_back(other);
      }
    }
    return absl::OkStatus();
  }

  void RaiseThreshold(DocRef document) {
    thresholds_[document.segment][document.number] =
        criteria_.scoring.LeastBound(Top(document).threshold());
  }

  const SearchContext& context_;
  const Criteria& criteria_;
  std::vector<std::vector<TopK>> tops_;
  std::vector<std::vector<float>> thresholds_;  // infinite until a document's round is over
};

}  // namespace

absl::Status RankAll(const SearchContext& context, Criteria criteria,
                     std::span<const DocRef> documents, bool all_members, const Work& work,
                     VisitRanked visit) {
  if (documents.empty()) return absl::OkStatus();
  RETURN_IF_ERROR(criteria.PrepareForMany(context.snapshot(), documents.size(), work.threads));
  const size_t bytes = context.snapshot().commit().documents() *
                       (kBytesPerDocument + criteria.k * sizeof(ScoredDoc));
  if (!all_members || !criteria.is_plain() || !criteria.scoring.measure().is_symmetric ||
      bytes > context.snapshot().budget().results()) {
    return RankEach(context, criteria, documents, work, visit);
  }
  return SymmetricRanking(context, criteria).Run(documents, work, visit);
}

absl::Status CheckShard(Shard shard) {
  if (shard.number >= 1 && shard.number <= shard.count) return absl::OkStatus();
  return BadArgument(OptionName{"shard"}, " needs part I of N with I from 1 to N, not ",
                     shard.number, " of ", shard.count);
}

absl::Status Neighbors(
    const Searcher& searcher, const SearchOptions& options, Shard shard,
    const std::function<absl::Status(std::string_view id, std::span<const Hit> hits)>& visit,
    const Work& work) {
  RETURN_IF_ERROR(CheckShard(shard));
  const SearchContext& context = searcher.context();
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(context, options));
  RETURN_IF_ERROR(CheckFields(context, options));
  ASSIGN_OR_RETURN(const auto all, context.snapshot().Live());
  const std::vector<DocRef> documents = MembersOf(all->members);
  const size_t first = documents.size() * (shard.number - 1) / shard.count;
  const size_t end = documents.size() * shard.number / shard.count;
  const std::span<const DocRef> part = std::span(documents).subspan(first, end - first);
  const auto show = [&](DocRef document, absl::StatusOr<std::vector<Hit>> hits) -> absl::Status {
    RETURN_IF_ERROR(hits.status());
    SnapshotReader reader(context.snapshot());
    ASSIGN_OR_RETURN(const std::string_view id, reader.Id(document));
    return visit(id, *hits);
  };
  if (criteria.is_plain() && !options.explain && options.scope.empty()) {
    return RankAll(context, criteria, part, shard.count == 1 && options.where.empty(), work,
                   [&](DocRef document, std::span<const ScoredDoc> best) {
                     SnapshotReader reader(context.snapshot());
                     return show(document, DescribeHits(reader, best, options));
                   });
  }
  RETURN_IF_ERROR(criteria.PrepareForMany(context.snapshot(), part.size(), work.threads));
  return AnswerInOrder<std::vector<Hit>>(
      context, part.size(),
      {.add = [&](size_t i, QueryGroup& group) { group.Add(criteria, part[i]); },
       .make = [&](size_t, Ranking& ranking) { return MakeHits(ranking, options); },
       .bytes_of = [](const std::vector<Hit>& hits) { return BytesOf(hits); },
       .expected_bytes = [&](size_t) { return ExpectedBytes(context.snapshot(), {}, options); }},
      work, [&](size_t i, absl::StatusOr<std::vector<Hit>> hits) {
        return show(part[i], std::move(hits));
      });
}

}  // namespace docsim
