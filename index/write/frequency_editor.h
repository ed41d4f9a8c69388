#ifndef DOCSIM_INDEX_WRITE_FREQUENCY_EDITOR_H_
#define DOCSIM_INDEX_WRITE_FREQUENCY_EDITOR_H_

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "index/format/term_dictionary.h"
#include "proto/index.pb.h"
#include "storage/changes.h"
#include "storage/database.h"

namespace docsim {

// A term whose reference moved: its documents' squared norms change by this times their squared
// count weights.
struct Repair {
  TermId term{};
  double squared_idf_change = 0;
};

// Document frequencies, and the references that norms are computed under, during one commit.
class FrequencyEditor {
 public:
  struct Outcome {
    bool reset = false;           // whether every reference moved, and so every norm
    std::vector<Repair> repairs;  // otherwise these did; by rising term
    std::vector<TermId> retired;  // no document holds these any more; rising
  };

  // `base` is null for a new index.
  FrequencyEditor(const storage::Database* base, uint32_t term_limit);

  absl::Status Add(uint32_t page, const Frequencies& documents);
  absl::Status RemoveDocument(std::span<const TermId> terms);

  // Moves the references that drifted too far, given `commit.documents()`. Updates the commit's
  // `terms` and `reference_documents`.
  absl::StatusOr<Outcome> MoveReferences(proto::Commit& commit);

  bool InUse(TermId term) const;  // for a term that is new in this commit

  // After MoveReferences. Safe to call from several threads; a page that is not loaded is read, not
  // kept.
  absl::StatusOr<Frequencies> References(uint32_t page) const;

  storage::Changes ChangedPages() const;

 private:
  struct Page {
    Frequencies before{};
    Frequencies now{};
    Frequencies reference{};
    bool reference_moved = false;
  };

  absl::Status Load(uint32_t page);  // unless it is loaded
  absl::Status LoadStoredPages();

  const storage::Database* base_;
  std::vector<std::unique_ptr<Page>> pages_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_FREQUENCY_EDITOR_H_
