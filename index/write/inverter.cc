#include "index/write/inverter.h"

#include <algorithm>
#include <map>
#include <utility>

#include "base/zeroed_array.h"
#include "docsim/status_macros.h"

namespace docsim {
namespace {

// A page ends before the list that would take it past either size.
constexpr size_t kPostingsPerPage = 2048;
constexpr size_t kListsPerPage = 256;

// A posting in the making:   | count (16 bits) | document (16 bits) |
// A count of this or more is kept apart.
constexpr uint32_t kHugeCount = 0xffff;

}  // namespace

void Inverter::Add(const Vectors& vectors) {
  const size_t size = vectors.terms.size();
  uint32_t* const buckets = arena_.New<uint32_t>(size);
  scratch_.resize(size + 1);
  size_t others = 0;
  for (size_t i = 0; i < size; ++i) {
    const uint32_t count = vectors.counts[i];
    buckets[i] = 2 * vectors.terms[i] + (count > 1);
    scratch_[others] = count;
    others += count > 1;
  }
  runs_.push_back({arena_.Copy<uint32_t>(vectors.starts),
                   {buckets, size},
                   arena_.Copy<uint32_t>({scratch_.data(), others + 1}).data()});
  postings_ += size;
}

// Fills in the size of each bucket, and returns the terms that occur.
std::vector<TermId> Inverter::Count(uint32_t term_limit, uint32_t* sizes) const {
  for (const Run& run : runs_) {
    for (const uint32_t bucket : run.buckets) ++sizes[bucket];
  }
  std::vector<TermId> terms;
  if (postings_ > term_limit) {
    for (const TermId term : TermIds(term_limit)) {
      if (sizes[2 * term] + sizes[2 * term + 1] > 0) terms.push_back(term);
    }
    return terms;
  }
  for (const Run& run : runs_) {
    for (const uint32_t bucket : run.buckets) terms.push_back(TermId{bucket / 2});
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  return terms;
}

absl::Status Inverter::Invert(uint32_t term_limit,
                              absl::FunctionRef<absl::Status(const PostingLists&)> emit) const {
  const ZeroedArray<uint32_t> ends(2 * size_t{term_limit},
                                   postings_ > term_limit ? Touch::kWholly : Touch::kSparsely);
  const std::vector<TermId> terms = Count(term_limit, ends.data());
  uint32_t start = 0;
  for (const TermId term : terms) {
    start += std::exchange(ends[2 * term], start);
    start += std::exchange(ends[2 * term + 1], start);
  }

  const ZeroedArray<uint32_t> postings(postings_, Touch::kWholly);
  std::map<uint32_t, uint32_t> huge_counts;  // by place in `postings`
  uint32_t document = 0;
  for (const Run& run : runs_) {
    const uint32_t* count = run.counts;
    for (size_t i = 0; i + 1 < run.starts.size(); ++i, ++document) {
      for (const uint32_t bucket :
           run.buckets.subspan(run.starts[i], run.starts[i + 1] - run.starts[i])) {
        const uint32_t place = ends[bucket]++;
        postings[place] = document | std::min(*count, kHugeCount) << 16;  // a one ignores its count
        if (*count >= kHugeCount) [[unlikely]] {
          huge_counts[place] = *count;
        }
        count += bucket % 2;
      }
    }
  }

  PostingLists page;
  start = 0;
  for (const TermId term : terms) {
    const uint32_t others = ends[2 * term];
    const uint32_t end = ends[2 * term + 1];
    if (page.size() > 0 &&
        (page.size() == kListsPerPage || page.postings() + end - start > kPostingsPerPage)) {
      RETURN_IF_ERROR(emit(page));
      page.Clear();
    }
    page.AddOnes(std::span(postings.data() + start, others - start));
    for (uint32_t place = others; place < end; ++place) {
      const uint32_t count = postings[place] >> 16;
      page.AddOther(ToDocNumber(postings[place] & 0xffff),
                    count == kHugeCount ? huge_counts[place] : count);
    }
    page.EndList(term);
    start = end;
  }
  return page.size() > 0 ? emit(page) : absl::OkStatus();
}

}  // namespace docsim
