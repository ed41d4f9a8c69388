#ifndef DOCSIM_INDEX_FORMAT_KEY_USES_H_
#define DOCSIM_INDEX_FORMAT_KEY_USES_H_

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "docsim/document.h"
#include "proto/index.pb.h"

namespace docsim {

// How many documents have each of "title", "label" and the keys of fields.
class KeyUses {
 public:
  using Counts = std::map<std::string, int64_t, std::less<>>;

  void Add(const Document& document, int times = 1);
  void Add(const KeyUses& other);

  const Counts& counts() const { return counts_; }

  // Very many keys are not stored: every reader of the segment loads its directory.
  void StoreIn(proto::SegmentDirectory& directory) const;
  static std::optional<KeyUses> StoredIn(const proto::SegmentDirectory& directory);

 private:
  void Add(std::string_view key, int64_t documents);

  Counts counts_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_KEY_USES_H_
