#ifndef DOCSIM_INDEX_MAINTENANCE_SURVEY_H_
#define DOCSIM_INDEX_MAINTENANCE_SURVEY_H_

#include <memory>
#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/settings.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "proto/index.pb.h"
#include "storage/database.h"
#include "storage/disk.h"
#include "storage/file.h"
#include "storage/folder.h"

namespace docsim {

// What the files of a damaged index still say about its last commit.
struct Survey {
  // Errors are those of storage::ReadHead for a folder that is no index, or a newer docsim's.
  static absl::StatusOr<Survey> Of(const storage::Place& place);

  struct Segment {
    SegmentId id;
    std::optional<SegmentEntry> entry;           // unless it is later than `commit`
    std::shared_ptr<const storage::File> table;  // null if that is lost
    size_t order = 0;                            // a table with a higher one was written later
    bool seems_unfinished = false;               // whether its add seems never to have committed
    DocSet removed;                              // perhaps fewer than the entry counts
  };

  std::shared_ptr<const storage::Folder> folder;
  absl::Status damage;                                // why the index does not open, if it does not
  std::optional<proto::Commit> commit;                // the latest that can be read
  bool is_last = false;                               // whether no later one was acknowledged
  std::shared_ptr<const storage::Database> database;  // of that commit, if it opens
  std::optional<Settings> settings;
  std::vector<Segment> segments;  // in stored order
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_MAINTENANCE_SURVEY_H_
