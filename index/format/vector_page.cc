#include "index/format/vector_page.h"

#include <algorithm>
#include <numeric>

#include "base/ids.h"
#include "storage/errors.h"

namespace docsim {

// One document with terms 5, 9 (three times) and 10:
//
//   sizes   | 3 |
//   steps   | 2 * 5 | 2 * 4 + 1 | 2 * 1 |    the gap, and a bit for "has a count"
//   counts          | 3         |
void EncodeVectors(const Vectors& vectors, size_t begin, size_t end, proto::VectorPage& page) {
  page.Clear();
  const auto postings = static_cast<int>(vectors.starts[end] - vectors.starts[begin]);
  page.mutable_steps()->Resize(postings, 0);
  page.mutable_counts()->Resize(postings, 0);
  uint32_t* steps = page.mutable_steps()->mutable_data();
  uint32_t* const counts = page.mutable_counts()->mutable_data();
  int counted = 0;
  for (size_t i = begin; i < end; ++i) {
    const SparseVector vector = vectors[i];
    page.add_sizes(vector.size());
    TermId previous{};
    for (size_t j = 0; j < vector.size(); ++j) {
      const uint32_t count = vector.counts[j];
      *steps++ = 2 * (vector.terms[j] - previous) + (count > 1);
      previous = vector.terms[j];
      counts[counted] = count;
      counted += count > 1;
    }
  }
  page.mutable_counts()->Truncate(counted);
}

absl::StatusOr<Vectors> DecodeVectors(proto::VectorPage page) {
  Vectors vectors;
  vectors.starts.resize(page.sizes_size() + 1);
  std::partial_sum(page.sizes().begin(), page.sizes().end(), vectors.starts.begin() + 1);
  const auto has_count = [](uint32_t step) { return step % 2 != 0; };
  if (static_cast<uint32_t>(page.steps_size()) != vectors.starts.back() ||
      std::ranges::count_if(page.steps(), has_count) != page.counts_size()) {
    return storage::Damaged("a page of vectors has the wrong size");
  }
  page.add_counts(0);  // the loop reads the next count whether or not it needs it
  const uint32_t* const steps = page.steps().data();
  const uint32_t* count = page.counts().data();
  vectors.terms.resize(page.steps_size());
  vectors.counts.resize(page.steps_size());
  for (size_t i = 0; i < vectors.size(); ++i) {
    uint32_t term = 0;
    for (uint32_t j = vectors.starts[i], end = vectors.starts[i + 1]; j < end; ++j) {
      const uint32_t step = steps[j];
      vectors.terms[j] = TermId{term += step / 2};
      vectors.counts[j] = 1 + step % 2 * (*count - 1);
      count += step % 2;
    }
  }
  return vectors;
}

}  // namespace docsim
