#ifndef DOCSIM_INDEX_SEARCH_DISTINCT_SET_H_
#define DOCSIM_INDEX_SEARCH_DISTINCT_SET_H_

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/criteria.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// Documents of which a copy is passed over.
class DistinctSet {
 public:
  explicit DistinctSet(Criteria::Distinct rule) : rule_(rule) {}

  struct Original {
    DocRef document;
    double cosine = 0;
  };

  absl::Status Insert(DocRef document, SnapshotReader& reader);

  // The closest member of which it is a copy, by id if several are as close. If there is none, it
  // becomes a member.
  absl::StatusOr<std::optional<Original>> InsertUnlessCopy(DocRef document, SnapshotReader& reader);

 private:
  struct Member {
    DocRef document;
    WeightedVector vector;
    std::vector<TermId> rarest;
  };

  absl::StatusOr<Member> Read(DocRef document, SnapshotReader& reader);
  void Keep(Member member);

  Criteria::Distinct rule_;
  std::vector<Member> members_;
  HashMap<TermId, absl::InlinedVector<uint32_t, 4>> holders_;  // of each among their rarest terms
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_DISTINCT_SET_H_
