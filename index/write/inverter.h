#ifndef DOCSIM_INDEX_WRITE_INVERTER_H_
#define DOCSIM_INDEX_WRITE_INVERTER_H_

#include <span>

#include "absl/functional/function_ref.h"
#include "index/store/list_page.h"
#include "index/store/types.h"

namespace docsim {

// Turns the vectors of a segment's documents into its pages of lists. The cost
// follows the postings, not `term_limit`, which is above every term.
void Invert(std::span<const SparseVector> vectors, TermId term_limit,
            absl::FunctionRef<void(const Lists& page)> emit);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_INVERTER_H_
