#ifndef DOCSIM_INDEX_WRITE_ID_MAP_H_
#define DOCSIM_INDEX_WRITE_ID_MAP_H_

#include <array>
#include <optional>
#include <ratio>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "index/write/segment_set.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// Where each id's document is, during one transaction.
class IdMap {
 public:
  // `base` is null for a new index.
  explicit IdMap(const storage::Database* base) : base_(base) {
    for (Part& part : parts_) part.max_load_factor(kMostTableLoad);
  }

  absl::StatusOr<std::optional<Location>> Find(StoredHash id) const;
  // The same for the ids of an input. One that comes again often has the stored order, and then the
  // next stored name is cheaper to read than the table of ids.
  absl::StatusOr<std::optional<Location>> FindInTurn(StoredHash hash, std::string_view id,
                                                     SegmentSet& segments);
  void Set(StoredHash id, std::optional<Location> location);

  size_t changes() const { return changed_; }
  absl::Status Write(storage::TableWriter& table) const;

 private:
  // The map is all that grows with the number of documents, so its entries are small, and it is in
  // parts that grow, and are sorted, one at a time.
  using Key = std::array<uint32_t, 4>;  // a StoredHash, in its order
  struct KeyHash {
    size_t operator()(const Key& key) const { return uint64_t{key[2]} << 32 | key[3]; }
  };
  struct Place {
    uint32_t segment;  // in `segments_`; 0 if the document is removed
    DocNumber number;
  };
  using Part =
      tsl::robin_map<Key, Place, KeyHash, std::equal_to<>, std::allocator<std::pair<Key, Place>>,
                     false, tsl::rh::mod_growth_policy<std::ratio<3, 2>>>;
  static constexpr int kPartBits = 6;

  static Key KeyOf(StoredHash id);
  static size_t PartOf(StoredHash id) { return id.high >> (64 - kPartBits); }
  std::optional<Location> LocationOf(Place place) const;

  const storage::Database* base_;
  std::array<Part, 1 << kPartBits> parts_;
  std::vector<SegmentId> segments_ = {SegmentId{}};
  size_t changed_ = 0;

  // Of FindInTurn.
  Location next_{};
  bool is_in_order_ = false;
  std::optional<SegmentId> live_segment_;
  DocSet live_;  // in that segment of the base
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_ID_MAP_H_
