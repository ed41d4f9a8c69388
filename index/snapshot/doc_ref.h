#ifndef DOCSIM_INDEX_SNAPSHOT_DOC_REF_H_
#define DOCSIM_INDEX_SNAPSHOT_DOC_REF_H_

#include <cstdint>

#include "base/ids.h"

namespace docsim {

// A document of one commit, where a Location holds across commits. The order is the stored order.
struct DocRef {
  uint32_t segment = 0;  // its place in the commit
  DocNumber number{};

  auto operator<=>(const DocRef&) const = default;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SNAPSHOT_DOC_REF_H_
