#ifndef DOCSIM_INDEX_TEXT_TERM_VECTOR_H_
#define DOCSIM_INDEX_TEXT_TERM_VECTOR_H_

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

#include "base/ids.h"

namespace docsim {

inline double LogCount(uint32_t count) { return 1 + std::log(count); }

// A document's raw term counts, by rising term.
struct SparseVector {
  std::span<const TermId> terms;
  std::span<const uint32_t> counts;

  size_t size() const { return terms.size(); }
};

// The vectors of consecutive documents.
struct Vectors {
  std::vector<uint32_t> starts = {0};
  std::vector<TermId> terms;
  std::vector<uint32_t> counts;

  size_t size() const { return starts.size() - 1; }
  size_t Bytes() const { return 4 * (starts.size() + 2 * terms.size()); }

  SparseVector operator[](size_t i) const {
    assert(i < size());
    const size_t size = starts[i + 1] - starts[i];
    return {{terms.data() + starts[i], size}, {counts.data() + starts[i], size}};
  }

  void Append(SparseVector vector) {
    assert(std::ranges::is_sorted(vector.terms) && vector.terms.size() == vector.counts.size());
    terms.append_range(vector.terms);
    counts.append_range(vector.counts);
    starts.push_back(terms.size());
  }

  void Clear() {
    starts.resize(1);
    terms.clear();
    counts.clear();
  }
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_TERM_VECTOR_H_
