#ifndef DOCSIM_SYNC_H_
#define DOCSIM_SYNC_H_

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/writer.h"

namespace docsim {

struct SyncOptions {
  // The part of the index that the input stands for; by default all of it. These may name keys that
  // only the input has. A record outside the part, or whose id is stored outside it, is a bad one.
  std::vector<Condition> where;
  bool dry_run = false;
  std::function<void(const absl::Status&)> on_bad;  // as in AddAllOptions
};

struct SyncSummary {
  CommitSummary counts;
  // Only of a dry run.
  std::vector<std::string> added_ids, replaced_ids, removed_ids;
};

// Makes an index equal to an input in one commit: each record replaces the document with its id,
// and the documents that no record names are removed. A record or file that is passed over keeps
// its document; if its id is not known, nothing is removed, and a warning says so.
class Syncer {
 public:
  // Takes a writer that has made no change.
  static absl::StatusOr<Syncer> Open(Writer writer, SyncOptions options = {});

  Syncer(Syncer&&) noexcept;
  Syncer& operator=(Syncer&&) noexcept;
  ~Syncer();

  // As Adder::Add.
  absl::Status Add(absl::StatusOr<Document> record, absl::FunctionRef<std::string()> place);
  // FailedPrecondition if one of the reader's paths yields no record.
  absl::Status AddAll(DocumentReader& reader, const ReadProgress& progress = nullptr);

  // Commits, unless it is a dry run or nothing differs. FailedPrecondition if there was no record.
  absl::StatusOr<SyncSummary> Finish() &&;

 private:
  class Impl;
  explicit Syncer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace docsim

#endif  // DOCSIM_SYNC_H_
