#ifndef DOCSIM_INDEX_SNAPSHOT_SELECTION_H_
#define DOCSIM_INDEX_SNAPSHOT_SELECTION_H_

#include <cstdint>
#include <string>
#include <vector>

#include "base/ids.h"
#include "index/format/doc_set.h"
#include "index/snapshot/doc_ref.h"

namespace docsim {

// Some of a commit's documents: a set for each segment.
using DocSets = std::vector<DocSet>;

inline bool Has(const DocSets& sets, DocRef document) {
  return sets[document.segment].Has(document.number);
}

// In stored order.
inline std::vector<DocRef> MembersOf(const DocSets& sets) {
  std::vector<DocRef> all;
  for (uint32_t segment = 0; segment < sets.size(); ++segment) {
    for (const DocNumber number : sets[segment].Members()) all.push_back({segment, number});
  }
  return all;
}

// The documents of a commit that pass a filter.
struct Selection {
  DocSets members;
  DocSets eligible;                   // the members that have terms; covers whole chunks
  std::vector<std::string> warnings;  // about the filter
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_SELECTION_H_
