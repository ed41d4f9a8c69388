#include "index/write/frequency_editor.h"

#include "docsim/status_macros.h"
#include "index/store/weights.h"

namespace docsim {
namespace {

// A page of retired ids goes, so that they cost nothing later.
std::optional<std::string> Encode(const Frequencies& frequencies) {
  auto end = frequencies.end();
  while (end != frequencies.begin() && end[-1] == 0) --end;
  if (end == frequencies.begin()) return std::nullopt;
  proto::FrequencyPage page;
  page.mutable_frequencies()->Add(frequencies.begin(), end);
  return page.SerializeAsString();
}

}  // namespace

FrequencyEditor::FrequencyEditor(const storage::Database* base, TermId term_limit)
    : base_(base), pages_((term_limit + kTermsPerPage - 1) / kTermsPerPage) {}

FrequencyEditor::Page& FrequencyEditor::Read(uint32_t number) {
  Page& page = *(pages_[number] = std::make_unique<Page>());
  if (base_ == nullptr || number * kTermsPerPage >= base_->commit().next_term()) return page;
  const auto load = [&](const std::string& key) {
    const absl::StatusOr<Frequencies> loaded = LoadFrequencies(*base_, key);
    status_.Update(loaded.status());
    return loaded.value_or(Frequencies{});
  };
  page.before = page.now = load(storage::FrequencyKey(number));
  page.reference = load(storage::ReferenceKey(number));
  return page;
}

absl::Status FrequencyEditor::LoadStoredPages() {
  if (base_ == nullptr) return absl::OkStatus();
  proto::FrequencyPage stored;
  return base_->Scan(storage::kFrequencyPrefix, stored, [&](std::string_view number) {
    const uint64_t page = storage::ParseNumber(number);
    if (page < pages_.size() && !stored.frequencies().empty()) Load(page);
    return absl::OkStatus();
  });
}

absl::StatusOr<FrequencyEditor::Outcome> FrequencyEditor::Settle(proto::Commit& commit) {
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
      const TermId term = number * kTermsPerPage + i;
      const uint32_t before = page.before[i];
      const uint32_t now = page.now[i];
      commit.set_terms(commit.terms() + (now > 0) - (before > 0));
      if (before > 0 && now == 0) outcome.ended.push_back(term);
      if (now == page.reference[i] || (now == before && !outcome.reset)) continue;
      // A term that begins or ends here is in no length that is kept.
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
  RETURN_IF_ERROR(status_);
  return outcome;
}

bool FrequencyEditor::InUse(TermId term) const {
  const auto& page = pages_[term / kTermsPerPage];
  return page && page->now[term % kTermsPerPage] > 0;
}

absl::StatusOr<Frequencies> FrequencyEditor::References(uint32_t page) const {
  if (pages_[page]) return pages_[page]->reference;
  return LoadFrequencies(*base_, storage::ReferenceKey(page));
}

storage::Changes FrequencyEditor::ChangedPages() const {
  storage::Changes changes;
  for (uint32_t number = 0; number < pages_.size(); ++number) {
    const auto& page = pages_[number];
    if (!page) continue;
    if (page->now != page->before) changes[storage::FrequencyKey(number)] = Encode(page->now);
    if (page->reference_moved) changes[storage::ReferenceKey(number)] = Encode(page->reference);
  }
  return changes;
}

}  // namespace docsim
