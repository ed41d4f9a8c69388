#include "index/write/vocabulary.h"

#include <algorithm>
#include <set>

#include "base/prefetch.h"
#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "index/format/string_page.h"
#include "index/format/term_dictionary.h"

namespace docsim {

Vocabulary::Vocabulary(const storage::Database* base, Settings settings, size_t counter_bytes)
    : base_(base),
      counter_bytes_(counter_bytes),
      settings_(std::move(settings)),
      first_new_(base != nullptr ? base->commit().next_term() : 0) {}

absl::Status Vocabulary::Count(std::span<const std::string_view> texts, Vectors& out) {
  const auto counter = counters_.Borrow();
  counter->set_limit(counter_bytes_);
  const auto resolve = [this](std::string_view term) { return Resolve(term); };
  for (const std::string_view text : texts) {
    RETURN_IF_ERROR(counter->Count(settings_, text, resolve, out));
  }
  return absl::OkStatus();
}

absl::StatusOr<TermCounter::Resolved> Vocabulary::Resolve(std::string_view term) {
  const uint64_t hash = absl::HashOf(absl::string_view(term.data(), term.size()));
  const std::lock_guard lock(mutex_);
  if (const auto known = ids_.find(HashedTerm{term, hash}); known != ids_.end()) {
    return TermCounter::Resolved{known->second};
  }
  std::optional<TermId> stored;
  if (base_ != nullptr) {
    ASSIGN_OR_RETURN(stored, FindTerm(*base_, term));
  }
  const TermId id = stored.value_or(ToTermId(first_new_ + new_terms_.size()));
  if (id >= kMaxTerms) {
    return absl::OutOfRangeError(
        "the index has used up its term ids. Export it, and add the documents to a new index");
  }
  ids_.emplace(HashedTerm{(stored ? old_terms_ : new_terms_).emplace_back(term), hash}, id);
  return TermCounter::Resolved{id};
}

uint32_t Vocabulary::next_term() const {
  const std::lock_guard lock(mutex_);
  return first_new_ + new_terms_.size();
}

void Vocabulary::Change(std::string_view term, std::optional<TermId> id) {
  uint64_t prefix = 0;
  term.copy(reinterpret_cast<char*>(&prefix), sizeof prefix);
  changes_.push_back({__builtin_bswap64(prefix), term, id});
}

absl::Status Vocabulary::Finish(absl::FunctionRef<bool(TermId)> in_use,
                                std::span<const TermId> retired) {
  const uint32_t end = next_term();
  std::set<uint32_t> pages;
  for (const TermId term : retired) pages.insert(PageOf(term));
  for (uint32_t term = first_new_; term < end; term = (term / kTermsPerPage + 1) * kTermsPerPage) {
    pages.insert(term / kTermsPerPage);
  }
  changes_.reserve(new_terms_.size() + retired.size());
  for (const uint32_t page : pages) {
    const uint32_t first = page * kTermsPerPage;
    Strings before;
    if (first < first_new_) {
      ASSIGN_OR_RETURN(before, LoadSpellings(*base_, page));
    }
    Strings after;
    for (const TermId term : TermIds(first, std::min(first + kTermsPerPage, end))) {
      std::optional<std::string_view> spelling;
      if (term - first < before.size()) spelling = before[term - first];
      if (term >= first_new_ && in_use(term)) {
        spelling = new_terms_[term - first_new_];
        Change(*spelling, term);
      } else if (spelling && std::ranges::binary_search(retired, term)) {
        Change(old_terms_.emplace_back(*spelling), std::nullopt);
        spelling.reset();
      }
      // Absent spellings at the end are left out, so a page of retired ids goes.
      while (spelling && after.size() < term - first) after.Append(std::nullopt);
      if (spelling) after.Append(spelling);
    }
    spelling_pages_[SpellingKey(page)] = EncodeSpellings(after);
  }
  std::ranges::sort(changes_, [](const TermChange& a, const TermChange& b) {
    return a.prefix != b.prefix ? a.prefix < b.prefix : a.term < b.term;
  });
  return absl::OkStatus();
}

absl::Status Vocabulary::WriteTerms(storage::TableWriter& table) const {
  constexpr size_t kAhead = 16;
  for (size_t i = 0; i < changes_.size(); ++i) {
    if (i + kAhead < changes_.size()) Prefetch(changes_[i + kAhead].term.data(), 1);
    RETURN_IF_ERROR(PutTerm(changes_[i].term, changes_[i].id, table));
  }
  return absl::OkStatus();
}

}  // namespace docsim
