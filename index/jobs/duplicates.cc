#include <xxhash.h>

#include <algorithm>
#include <atomic>
#include <functional>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "base/parallel.h"
#include "docsim/jobs.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "index/jobs/rounds.h"
#include "index/scan/kernel.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/ranker.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/text/term_vector.h"

namespace docsim {
namespace {

// Documents are numbered here by their place in `members_`.
class DuplicateFinder {
 public:
  using VisitPair = absl::FunctionRef<absl::Status(uint32_t a, uint32_t b, double score)>;

  static absl::StatusOr<DuplicateFinder> Open(const SearchContext& context,
                                              const DuplicateOptions& options) {
    ASSIGN_OR_RETURN(Criteria criteria, Criteria::OfPairs(context, options));
    DuplicateFinder finder(context, std::move(criteria));
    RETURN_IF_ERROR(finder.CollapseTwins());
    return finder;
  }

  size_t size() const { return members_.size(); }
  DocRef member(uint32_t i) const { return members_[i]; }

  // For each first of several identical vectors, the others. Under `same` their values are
  // identical too.
  const HashMap<uint32_t, std::vector<uint32_t>>& twins() const { return twins_; }

  // Visits each qualifying pair of distinct vectors once. If `group_of` is given, it may leave out
  // pairs that join no further group; it is called from any thread, but never during a visit.
  absl::Status ForEachPair(const Work& work, const std::function<uint32_t(uint32_t)>& group_of,
                           VisitPair visit) const {
    for (size_t first = 0, end = 0; first < size(); first = end) {
      std::vector<std::optional<Partners>> partners(std::min(kRoundSize, size() - first));
      std::atomic<size_t> held = 0;
      RETURN_IF_ERROR(ParallelFor(partners.size(), {work.threads}, [&](size_t i) {
        // Past the budget, the rest wait for the next round.
        if (i > 0 && held > context_->snapshot().budget().results()) return absl::OkStatus();
        absl::Status status = FindEarlier(members_[first + i], group_of, partners[i].emplace());
        held += partners[i]->capacity() * sizeof(Partners::value_type);
        return status;
      }));
      for (; end - first < partners.size() && partners[end - first]; ++end) {
        for (const auto& [other, score] : *partners[end - first]) {
          RETURN_IF_ERROR(visit(other, end, score));
        }
      }
      RETURN_IF_ERROR(ReportProgress(work, end, size()));
    }
    return absl::OkStatus();
  }

 private:
  using Partners = std::vector<std::pair<uint32_t, double>>;

  DuplicateFinder(const SearchContext& context, Criteria criteria)
      : context_(&context),
        criteria_(std::move(criteria)),
        members_(MembersOf(criteria_.selection->eligible)) {}

  SameValue::Values ValuesOf(uint32_t i) const {
    return criteria_.same ? criteria_.same->ValuesOf({&members_[i], 1}) : SameValue::Values();
  }

  absl::Status CollapseTwins() {
    const bool counts_matter = criteria_.scoring.weights().OfCount(2) != 1;
    Selection distinct = *criteria_.selection;
    HashMap<uint64_t, uint32_t> firsts;
    firsts.reserve(size());
    for (uint32_t i = 0; i < size(); ++i) {
      SnapshotReader reader(context_->snapshot());
      ASSIGN_OR_RETURN(const SparseVector vector, reader.Vector(members_[i]));
      uint64_t hash = XXH3_64bits(vector.terms.data(), vector.terms.size_bytes());
      if (counts_matter)
        hash = XXH3_64bits_withSeed(vector.counts.data(), vector.counts.size_bytes(), hash);
      const SameValue::Values values = ValuesOf(i);
      if (criteria_.same) {
        if (values.empty()) continue;  // it pairs with none
        for (const std::span<const ValueKey> keys : values)
          hash = XXH3_64bits_withSeed(keys.data(), keys.size_bytes(), hash);
      }
      // Where hashes collide, the vectors stay apart and are scored like any others.
      if (const auto [first, is_new] = firsts.try_emplace(hash, i); !is_new) {
        ASSIGN_OR_RETURN(const SparseVector other, reader.Vector(members_[first->second]));
        if (std::ranges::equal(vector.terms, other.terms) &&
            (!counts_matter || std::ranges::equal(vector.counts, other.counts)) &&
            values == ValuesOf(first->second)) {
          twins_[first->second].push_back(i);
          distinct.eligible[members_[i].segment].Erase(members_[i].number);
        }
      }
    }
    criteria_.selection = std::make_shared<const Selection>(std::move(distinct));
    return absl::OkStatus();
  }

  // The least score is known, so the scan has a prefix filter (scan/plan.cc).
  absl::Status FindEarlier(DocRef document, const std::function<uint32_t(uint32_t)>& group_of,
                           Partners& partners) const {
    if (!Has(criteria_.selection->eligible, document)) return absl::OkStatus();
    Ranker ranker(*context_, criteria_);
    RETURN_IF_ERROR(ranker.SetQuery(document));
    HashSet<uint32_t> joined;
    for (uint32_t segment = 0; segment <= document.segment; ++segment) {
      const uint32_t end =
          segment == document.segment ? uint32_t{document.number} : kMaxSegmentSize;
      ASSIGN_OR_RETURN(const bool scanned, ranker.Scan(segment, end));
      if (!scanned) continue;
      for (const Candidate candidate : ranker.Candidates()) {
        if (candidate.number >= end) continue;
        const DocRef other{segment, candidate.number};
        const auto place =
            static_cast<uint32_t>(std::ranges::lower_bound(members_, other) - members_.begin());
        if (group_of && joined.contains(group_of(place))) continue;
        ASSIGN_OR_RETURN(const ScoredDoc scored, ranker.Score(other));
        if (scored.value < criteria_.least_value) continue;
        partners.emplace_back(place, scored.value);
        if (group_of) joined.insert(group_of(place));
      }
    }
    std::ranges::sort(partners);
    return absl::OkStatus();
  }

  const SearchContext* context_;
  Criteria criteria_;
  std::vector<DocRef> members_;
  HashMap<uint32_t, std::vector<uint32_t>> twins_;
};

// Disjoint sets. Joining by size keeps them shallow, so that Find need not write.
class Groups {
 public:
  explicit Groups(size_t size) : parents_(size), sizes_(size, 1) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  uint32_t Find(uint32_t i) const {
    while (parents_[i] != i) i = parents_[i];
    return i;
  }

  uint32_t SizeOf(uint32_t i) const { return sizes_[Find(i)]; }

  void Join(uint32_t a, uint32_t b) {
    a = Find(a);
    b = Find(b);
    if (a == b) return;
    if (sizes_[a] < sizes_[b]) std::swap(a, b);
    parents_[b] = a;
    sizes_[a] += sizes_[b];
  }

 private:
  std::vector<uint32_t> parents_;
  std::vector<uint32_t> sizes_;
};

}  // namespace

absl::Status DuplicatePairs(
    const Searcher& searcher, const DuplicateOptions& options,
    const std::function<absl::Status(std::string_view a, std::string_view b, double score)>& visit,
    const Work& work) {
  ASSIGN_OR_RETURN(const auto finder, DuplicateFinder::Open(searcher.context(), options));
  const auto with_twins = [&](uint32_t first) {
    std::vector<uint32_t> all = {first};
    if (const auto twins = finder.twins().find(first); twins != finder.twins().end()) {
      all.insert(all.end(), twins->second.begin(), twins->second.end());
    }
    return all;
  };
  const auto expand = [&](uint32_t first, uint32_t second, double score) -> absl::Status {
    SnapshotReader reader(searcher.context().snapshot());
    const std::vector<uint32_t> seconds = with_twins(second);
    for (const uint32_t a : with_twins(first)) {
      for (const uint32_t b : seconds) {
        if (first == second && a >= b) continue;
        ASSIGN_OR_RETURN(const std::string_view id_a, reader.Id(finder.member(a)));
        ASSIGN_OR_RETURN(const std::string_view id_b, reader.Id(finder.member(b)));
        RETURN_IF_ERROR(visit(std::min(id_a, id_b), std::max(id_a, id_b), score));
      }
    }
    return absl::OkStatus();
  };
  for (uint32_t i = 0; i < finder.size(); ++i) {
    if (finder.twins().contains(i)) RETURN_IF_ERROR(expand(i, i, 1));
  }
  return finder.ForEachPair(work, nullptr, expand);
}

absl::StatusOr<std::vector<std::vector<std::string>>> DuplicateGroups(
    const Searcher& searcher, const DuplicateOptions& options, const Work& work) {
  ASSIGN_OR_RETURN(const auto finder, DuplicateFinder::Open(searcher.context(), options));
  Groups groups(finder.size());
  for (const auto& [first, twins] : finder.twins()) {
    for (const uint32_t twin : twins) groups.Join(first, twin);
  }
  RETURN_IF_ERROR(finder.ForEachPair(
      work, [&](uint32_t i) { return groups.Find(i); },
      [&](uint32_t a, uint32_t b, double) {
        groups.Join(a, b);
        return absl::OkStatus();
      }));

  HashMap<uint32_t, std::vector<std::string>> ids;
  for (uint32_t i = 0; i < finder.size(); ++i) {
    if (groups.SizeOf(i) == 1) continue;
    SnapshotReader reader(searcher.context().snapshot());
    ASSIGN_OR_RETURN(ids[groups.Find(i)].emplace_back(), reader.Id(finder.member(i)));
  }
  std::vector<std::vector<std::string>> sorted;
  sorted.reserve(ids.size());
  for (const auto& [root, group] : ids) std::ranges::sort(sorted.emplace_back(group));
  std::ranges::sort(sorted);
  return sorted;
}

}  // namespace docsim
