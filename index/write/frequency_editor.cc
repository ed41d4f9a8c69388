#include "index/write/frequency_editor.h"

#include <string_view>

#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "index/scoring/idf.h"
#include "storage/errors.h"
#include "storage/key_space.h"

namespace docsim {

FrequencyEditor::FrequencyEditor(const storage::Database* base, uint32_t term_limit)
    : base_(base), pages_((term_limit + kTermsPerPage - 1) / kTermsPerPage) {}

absl::Status FrequencyEditor::Load(uint32_t number) {
  if (pages_[number]) return absl::OkStatus();
  auto page = std::make_unique<Page>();
  if (base_ != nullptr && number * kTermsPerPage < base_->commit().next_term()) {
    ASSIGN_OR_RETURN(page->before, LoadFrequencies(*base_, FrequencyKey(number)));
    ASSIGN_OR_RETURN(page->reference, LoadFrequencies(*base_, ReferenceKey(number)));
    page->now = page->before;
  }
  pages_[number] = std::move(page);
  return absl::OkStatus();
}

absl::Status FrequencyEditor::Add(uint32_t page, const Frequencies& documents) {
  RETURN_IF_ERROR(Load(page));
  for (uint32_t i = 0; i < kTermsPerPage; ++i) pages_[page]->now[i] += documents[i];
  return absl::OkStatus();
}

absl::Status FrequencyEditor::RemoveDocument(std::span<const TermId> terms) {
  for (const TermId term : terms) {
    if (!pages_[PageOf(term)]) RETURN_IF_ERROR(Load(PageOf(term)));
    uint32_t& df = pages_[PageOf(term)]->now[term % kTermsPerPage];
    if (df == 0) return storage::Damaged("a term's frequency is too low");
    --df;
  }
  return absl::OkStatus();
}

absl::Status FrequencyEditor::LoadStoredPages() {
  if (base_ == nullptr) return absl::OkStatus();
  proto::FrequencyPage stored;
  return base_->Scan(kFrequencyPrefix, stored, [&](std::string_view number) {
    const uint64_t page = storage::ParseNumber(number);
    return page < pages_.size() && !stored.frequencies().empty() ? Load(page) : absl::OkStatus();
  });
}

absl::StatusOr<FrequencyEditor::Outcome> FrequencyEditor::MoveReferences(proto::Commit& commit) {
  Outcome outcome;
  const auto documents = static_cast<double>(commit.documents());
  const auto reference_documents = static_cast<double>(commit.reference_documents());
  outcome.reset = documents < kLeastGrowth * reference_documents ||
                  documents > kMostGrowth * reference_documents;
  if (outcome.reset) {
    commit.set_reference_documents(commit.documents());
    RETURN_IF_ERROR(LoadStoredPages());
  }

  for (uint32_t number = 0; number < pages_.size(); ++number) {
    if (!pages_[number]) continue;
    Page& page = *pages_[number];
    for (uint32_t i = 0; i < kTermsPerPage; ++i) {
      const TermId term{number * kTermsPerPage + i};
      const uint32_t before = page.before[i];
      const uint32_t now = page.now[i];
      commit.set_terms(commit.terms() + (now > 0) - (before > 0));
      if (before > 0 && now == 0) outcome.retired.push_back(term);
      if (now == page.reference[i] || (now == before && !outcome.reset)) continue;
      // A term that begins or ends here is in no norm that is kept.
      if (!outcome.reset && before > 0 && now > 0) {
        const double old_idf = Idf(commit.reference_documents(), page.reference[i]);
        const double new_idf = Idf(commit.reference_documents(), now);
        if (std::abs(new_idf - old_idf) <= kIdfDrift * old_idf) continue;
        outcome.repairs.push_back({term, new_idf * new_idf - old_idf * old_idf});
      }
      page.reference[i] = now;
      page.reference_moved = true;
    }
  }
  return outcome;
}

bool FrequencyEditor::InUse(TermId term) const {
  const auto& page = pages_[PageOf(term)];
  return page && page->now[term % kTermsPerPage] > 0;
}

absl::StatusOr<Frequencies> FrequencyEditor::References(uint32_t page) const {
  if (pages_[page]) return pages_[page]->reference;
  return LoadFrequencies(*base_, ReferenceKey(page));
}

storage::Changes FrequencyEditor::ChangedPages() const {
  storage::Changes changes;
  for (uint32_t number = 0; number < pages_.size(); ++number) {
    const auto& page = pages_[number];
    if (!page) continue;
    if (page->now != page->before) changes[FrequencyKey(number)] = EncodeFrequencies(page->now);
    if (page->reference_moved) changes[ReferenceKey(number)] = EncodeFrequencies(page->reference);
  }
  return changes;
}

}  // namespace docsim
