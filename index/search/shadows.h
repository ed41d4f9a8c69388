#ifndef DOCSIM_INDEX_SEARCH_SHADOWS_H_
#define DOCSIM_INDEX_SEARCH_SHADOWS_H_

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "index/filter/same_value.h"
#include "index/scoring/weighting.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"

namespace docsim {

// Documents that a job need not scan, because enough others always rank before them. Without this,
// each of many identical or templated texts would tie with all the others, and score them one by
// one.
//
// A *family* is the documents that agree in every term but the rarest, and in their values of
// `same`. To a query that has none of a member's rare terms, any other member is as close if its
// norm is no larger. A member is *shadowed* if k + 1 such others have smaller ids. It is then a hit
// only through a rare term.
class Shadows {
 public:
  // Among `eligible`, for rankings of the k nearest. Null if there are none. `same` may be null.
  static absl::StatusOr<std::shared_ptr<const Shadows>> Find(const Snapshot& snapshot,
                                                             const DocSets& eligible,
                                                             const TermWeights& weights,
                                                             const SameValue* same, size_t k,
                                                             int threads);

  const DocSets& documents() const { return documents_; }

  // Those that have a rare term among `terms`, each once.
  std::vector<DocRef> SharingRareTerms(std::span<const TermId> terms) const;

 private:
  absl::Status Shade(const Snapshot& snapshot, std::span<const DocRef> family,
                     const TermWeights& weights, size_t k);

  DocSets documents_;
  HashMap<TermId, absl::InlinedVector<DocRef, 2>> holders_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SHADOWS_H_
