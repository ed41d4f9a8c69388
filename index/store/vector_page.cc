#include "index/store/vector_page.h"

#include <numeric>

#include "storage/disk.h"

namespace docsim {

void EncodeVectors(const Vectors& vectors, size_t begin, size_t end, proto::VectorPage& page) {
  page.Clear();
  const uint32_t first = vectors.starts[begin];
  const uint32_t last = vectors.starts[end];
  page.mutable_counts()->Add(vectors.counts.begin() + first, vectors.counts.begin() + last);
  page.mutable_term_gaps()->Resize(static_cast<int>(last - first), 0);
  uint32_t* gaps = page.mutable_term_gaps()->mutable_data();
  for (size_t i = begin; i < end; ++i) {
    const std::span<const TermId> terms = vectors[i].terms;
    page.add_sizes(terms.size());
    if (terms.empty()) continue;
    gaps[0] = terms[0];
    for (size_t j = 1; j < terms.size(); ++j) gaps[j] = terms[j] - terms[j - 1];
    gaps += terms.size();
  }
}

absl::StatusOr<Vectors> DecodeVectors(const proto::VectorPage& page) {
  Vectors vectors;
  vectors.starts.resize(page.sizes_size() + 1);
  std::partial_sum(page.sizes().begin(), page.sizes().end(), vectors.starts.begin() + 1);
  vectors.terms.assign(page.term_gaps().begin(), page.term_gaps().end());
  vectors.counts.assign(page.counts().begin(), page.counts().end());
  if (vectors.terms.size() != vectors.starts.back() ||
      vectors.counts.size() != vectors.starts.back()) {
    return storage::Damaged("a page of vectors has the wrong size");
  }
  for (size_t i = 0; i < vectors.size(); ++i) {
    const auto begin = vectors.terms.begin() + vectors.starts[i];
    std::partial_sum(begin, vectors.terms.begin() + vectors.starts[i + 1], begin);
  }
  return vectors;
}

}  // namespace docsim
