#include "index/write/inverter.h"

#include <algorithm>

#include "index/base/zeroed_array.h"

namespace docsim {
namespace {

// A page ends before the list that would take it past either size.
constexpr size_t kPostingsPerPage = 2048;
constexpr size_t kListsPerPage = 256;

// A posting in the making is its document, with its count above. This count means "look it up".
constexpr uint32_t kHugeCount = 0xffff;

uint32_t LookUpCount(SparseVector vector, TermId term) {
  return vector.counts[LastAtMost(vector.terms, term)];
}

}  // namespace

void Invert(std::span<const SparseVector> vectors, TermId term_limit,
            absl::FunctionRef<void(const Lists&)> emit) {
  size_t total = 0;
  for (const SparseVector vector : vectors) total += vector.size();
  const bool many = total > term_limit;

  // A counting sort into two buckets a term: its ones, and its others.
  const ZeroedArray<uint32_t> ends(2 * size_t{term_limit},
                                   many ? Touch::kWholly : Touch::kSparsely);
  const auto bucket = [&ends](TermId term, uint32_t count) -> uint32_t& {
    return ends[2 * size_t{term} + (count > 1)];
  };
  std::vector<TermId> terms;
  for (const SparseVector vector : vectors) {
    for (size_t i = 0; i < vector.size(); ++i) ++bucket(vector.terms[i], vector.counts[i]);
    if (!many) terms.insert(terms.end(), vector.terms.begin(), vector.terms.end());
  }
  std::ranges::sort(terms);
  terms.erase(std::unique(terms.begin(), terms.end()), terms.end());
  for (TermId term = 0; many && term < term_limit; ++term) {
    if (bucket(term, 1) + bucket(term, 2) > 0) terms.push_back(term);
  }
  uint32_t start = 0;
  for (const TermId term : terms) {
    start += std::exchange(bucket(term, 1), start);
    start += std::exchange(bucket(term, 2), start);
  }

  const ZeroedArray<uint32_t> postings(total, Touch::kWholly);
  for (uint32_t document = 0; document < vectors.size(); ++document) {
    const SparseVector vector = vectors[document];
    for (size_t i = 0; i < vector.size(); ++i) {
      const uint32_t count = vector.counts[i];
      postings[bucket(vector.terms[i], count)++] = document | std::min(count, kHugeCount) << 16;
    }
  }

  Lists page;
  start = 0;
  for (const TermId term : terms) {
    const uint32_t others = bucket(term, 1);
    const uint32_t end = bucket(term, 2);
    if (page.size() > 0 &&
        (page.size() == kListsPerPage || page.postings() + end - start > kPostingsPerPage)) {
      emit(page);
      page.Clear();
    }
    page.AddOnes(std::span(postings.data() + start, others - start));  // narrowed to the document
    for (const uint32_t posting : std::span(postings.data() + others, end - others)) {
      const auto number = static_cast<DocNumber>(posting);
      const uint32_t count = posting >> 16;
      page.AddOther(number, count == kHugeCount ? LookUpCount(vectors[number], term) : count);
    }
    page.EndList(term);
    start = end;
  }
  if (page.size() > 0) emit(page);
}

}  // namespace docsim
