#ifndef DOCSIM_INDEX_SEARCH_DISTINCT_SET_H_
#define DOCSIM_INDEX_SEARCH_DISTINCT_SET_H_

#include <cstdint>
#include <optional>
#include <utility>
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
    std::vector<uint32_t> rarest;  // places in the vector
  };

  struct Holder {
    uint32_t member;
    float weight;  // in its unit vector
  };

  double Margin() const;
  absl::StatusOr<Member> Read(DocRef document, SnapshotReader& reader);
  absl::StatusOr<std::optional<Original>> FindOriginal(const Member& member,
                                                       SnapshotReader& reader);
  void Keep(Member member);

  Criteria::Distinct rule_;
  std::vector<Member> members_;
  HashMap<TermId, absl::InlinedVector<Holder, 2>> holders_;  // of each among their rarest terms
  std::vector<double> sums_;                                 // by member; 0 between calls
  std::optional<std::pair<DocRef, Original>> last_copy_;     // until the next Keep
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_DISTINCT_SET_H_
