#include "index/scan/scanner.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <limits>
#include <optional>

#include "base/ids.h"
#include "base/prefetch.h"
#include "docsim/status_macros.h"
#include "index/format/posting_page.h"
#include "index/scoring/bound.h"
#include "index/snapshot/planes.h"
#include "index/snapshot/snapshot.h"

namespace docsim {
namespace {

// Lists come from main memory, and most are too short for the processor to see them coming.
constexpr size_t kPostingsAhead = 1024;
constexpr size_t kMostFetchedBytes = 8 << 10;

// Visiting one posting again costs as much as the full pass does for this many documents.
constexpr size_t kDocumentsPerVisit = 10;

void Fetch(const PostingList& list) {
  Prefetch(list.documents, std::min(list.size() * sizeof(DocNumber), kMostFetchedBytes));
  Prefetch(list.counts, std::min<size_t>(list.other_count, kMostFetchedBytes));
}

}  // namespace

void Scanner::Clear() {
  std::fill_n(bounds_.data(), chunks_ * kChunk, 0);
  chunks_ = 0;
  listed_.clear();
}

void Scanner::ListAll(const DocSet& eligible) {
  Clear();
  for (const DocNumber number : eligible.Members())
    listed_.push_back({std::numeric_limits<float>::max(), number});
}

absl::Status Scanner::Scan(const ScanPlan& plan, SnapshotReader& reader, uint32_t segment,
                           const DocSet& eligible, uint32_t end, const Aging& aging) {
  if (bounds_.size() == 0) {
    bounds_ = ZeroedArray<float>(kMaxSegmentSize);
    maxima_ = ZeroedArray<float>(kMaxSegmentSize / kChunk * kLanes);
  }
  Clear();
  const Snapshot& snapshot = reader.snapshot();
  BoundPass pass{.formula = plan.formula, .aging = aging, .floor = plan.least_bound};
  ASSIGN_OR_RETURN(pass.norms,
                   snapshot.Norms(segment, plan.scoring.weights(), NormFormOf(plan.formula.form)));
  snapshot.cache(segment).NoteScan();
  RETURN_IF_ERROR(reader.FindPostings(segment, plan.terms, postings_));
  chunks_ = ChunksFor(std::min(end, snapshot.entry(segment).size()));
  const size_t postings =
      AddLists(plan, end < snapshot.entry(segment).size() ? chunks_ * kChunk : kMaxSegmentSize);
  PairPlanes(plan);
  pass.unit = Quantize();
  pass.chunks = chunks_;
  assert(eligible.words().size() * 64 >= chunks_ * kChunk);
  pass.eligible = eligible.words().data();
  pass.sums = bounds_.data();
  pass.maxima = maxima_.data();
  if (plan.is_pruned && pairs_.empty() && postings * kDocumentsPerVisit < chunks_ * kChunk) {
    for (const Postings& term : postings_) CollectListed(pass, term.list, listed_);
    chunks_ = 0;
    return absl::OkStatus();
  }
  for (pass.pairs = pairs_; pass.pairs.size() > kMostPairs;
       pass.pairs = pass.pairs.subspan(kMostPairs)) {
    BoundPass part = pass;

    part.pairs = pass.pairs.first(kMostPairs);
    AddPlanesToSums(part);
  }
  ComputeBounds(pass);
  return absl::OkStatus();
}

size_t Scanner::AddLists(const ScanPlan& plan, uint32_t end) {
  size_t total = 0;
  size_t fetched = 0;
  size_t ahead = 0;  // postings that are fetched and not yet added
  for (size_t i = 0; i < postings_.size(); ++i) {
    const PostingList& list = postings_[i].list;
    if (list.size() == 0) continue;
    for (; fetched < postings_.size() && (fetched <= i || ahead < list.size() + kPostingsAhead);
         ++fetched) {
      Fetch(postings_[fetched].list);
      ahead += postings_[fetched].list.size();
    }
    AddList(list, static_cast<float>(plan.weights[i]), plan.scoring.weights(), end, bounds_.data());
    ahead -= list.size();
    total += list.size();
  }
  return total;
}

// A term with two planes is a pair by itself; terms with one go two to a pair.
void Scanner::PairPlanes(const ScanPlan& plan) {
  const float* count_weights = plan.scoring.weights().floats();
  pairs_.clear();
  tables_.clear();
  std::optional<size_t> half_full;
  for (size_t i = 0; i < postings_.size(); ++i) {
    const Planes planes = postings_[i].planes;
    if (planes.low == nullptr) continue;
    const auto weight = static_cast<float>(plan.weights[i]);
    if (planes.high == nullptr && half_full) {
      pairs_[*half_full].high = planes.low;
      for (size_t j = 0; j < 16; ++j) tables_[*half_full][j] += weight * count_weights[j / 4];
      half_full.reset();
      continue;
    }
    if (planes.high == nullptr) half_full = pairs_.size();
    const size_t mask = planes.high != nullptr ? 15 : 3;
    pairs_.push_back({{}, planes.low, planes.high != nullptr ? planes.high : planes.low});
    std::array<float, 16>& table = tables_.emplace_back();
    for (size_t j = 0; j < 16; ++j) table[j] = weight * count_weights[j & mask];
  }
}

// Rounds the tables up to whole units, pads the last group with empty pairs, and returns the unit.
float Scanner::Quantize() {
  float largest_group = 0;
  for (size_t first = 0; first < tables_.size(); first += kPairsPerGroup) {
    float sum = 0;
    for (size_t i = first; i < std::min(first + kPairsPerGroup, tables_.size()); ++i) {
      sum += tables_[i].back();
    }
    largest_group = std::max(largest_group, sum);
  }
  if (largest_group == 0) return 0;
  // Rounding adds up to one unit for each table. A whole scale keeps whole weights exact.
  float scale = (254 - kPairsPerGroup) / largest_group;
  if (scale > 2) scale = std::floor(scale);
  for (size_t i = 0; i < tables_.size(); ++i) {
    for (size_t j = 0; j < 16; ++j) {
      const float units = tables_[i][j] * scale;
      const auto whole = static_cast<int32_t>(units);
      pairs_[i].table[j] = whole + (static_cast<float>(whole) < units ? 1 : 0);
    }
  }
  while (pairs_.size() % kPairsPerGroup != 0) pairs_.push_back({{}, pairs_[0].low, pairs_[0].low});
  return 1 / scale;
}

float Scanner::GuessThreshold(size_t count) {
  return docsim::GuessThreshold(maxima_.data(), chunks_, count, scratch_);
}

std::vector<Candidate>& Scanner::Between(float low, float high) {
  candidates_.clear();
  for (const Candidate& one : listed_) {
    if (one.bound >= low && one.bound < high) candidates_.push_back(one);
  }
  CollectBetween(bounds_.data(), maxima_.data(), chunks_, low, high, candidates_);
  return candidates_;
}

std::vector<Candidate>& Scanner::AboveThresholds(const float* thresholds, uint32_t end) {
  candidates_.clear();
  for (const Candidate& one : listed_) {
    if (one.bound >= thresholds[one.number]) candidates_.push_back(one);
  }
  CollectAboveThresholds(bounds_.data(), thresholds, std::min(chunks_, ChunksFor(end)),
                         candidates_);
  return candidates_;
}

}  // namespace docsim
