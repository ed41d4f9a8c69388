#ifndef DOCSIM_INDEX_WRITE_FREQUENCY_EDITOR_H_
#define DOCSIM_INDEX_WRITE_FREQUENCY_EDITOR_H_

#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "index/store/state.h"
#include "storage/changes.h"

namespace docsim {

// A term whose reference moved: its documents' squared lengths change by this times their squared
// count weights.
struct Repair {
  TermId term = 0;
  double squared_idf_change = 0;
};

// Document frequencies, and the references that lengths are computed under, during one commit.
class FrequencyEditor {
 public:
  struct Outcome {
    bool reset = false;           // whether every reference moved, and so every length
    std::vector<Repair> repairs;  // otherwise these did; by rising term
    std::vector<TermId> ended;    // no document holds these any more; rising
  };

  // `base` is null for a new index.
  FrequencyEditor(const storage::Database* base, TermId term_limit);

  // An error in reading a page is kept for Settle.
  void Change(TermId term, int64_t by) {
    Load(term / kTermsPerPage).now[term % kTermsPerPage] += by;
  }

  // Moves the references that drifted too far, given `commit.documents()`. Updates the commit's
  // `terms` and `reference_documents`.
  absl::StatusOr<Outcome> Settle(proto::Commit& commit);

  bool InUse(TermId term) const;  // for a term that is new in this commit

  // After Settle. Safe to call from several threads; a page that is not loaded is read, not kept.
  absl::StatusOr<Frequencies> References(uint32_t page) const;

  storage::Changes ChangedPages() const;

 private:
  struct Page {
    Frequencies before{};
    Frequencies now{};
    Frequencies reference{};
    bool reference_moved = false;
  };

  Page& Load(uint32_t page) { return pages_[page] ? *pages_[page] : Read(page); }
  Page& Read(uint32_t page);
  absl::Status LoadStoredPages();

  const storage::Database* base_;
  std::vector<std::unique_ptr<Page>> pages_;
  absl::Status status_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_FREQUENCY_EDITOR_H_
