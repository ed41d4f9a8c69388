#include "index/write/vocabulary.h"

#include <algorithm>
#include <set>

#include "docsim/status_macros.h"
#include "index/base/prefetch.h"
#include "index/store/state.h"

namespace docsim {

Vocabulary::Vocabulary(const storage::Database* base, Settings settings, bool threaded,
                       size_t counter_bytes)
    : base_(base),
      threaded_(threaded),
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
  // Unlocking waits for the table's cache misses, which otherwise overlap the next word.
  const auto lock = threaded_ ? std::unique_lock(mutex_) : std::unique_lock<std::mutex>();
  if (const auto known = ids_.find(HashedTerm{term, hash}); known != ids_.end()) {
    return TermCounter::Resolved{known->second};
  }
  std::optional<TermId> stored;
  if (base_ != nullptr) {
    ASSIGN_OR_RETURN(stored, FindTerm(*base_, term));
  }
  const TermId id = stored.value_or(first_new_ + new_terms_.size());
  if (id >= kMaxTerms) {
    return absl::OutOfRangeError(
        "the index has used up its term ids. Export it, and add the documents to a new index");
  }
  ids_.emplace(HashedTerm{(stored ? old_terms_ : new_terms_).emplace_back(term), hash}, id);
  return TermCounter::Resolved{id};
}

TermId Vocabulary::next_term() const {
  const std::lock_guard lock(mutex_);
  return first_new_ + new_terms_.size();
}

void Vocabulary::Change(std::string_view term, std::optional<TermId> id) {
  uint64_t prefix = 0;
  term.copy(reinterpret_cast<char*>(&prefix), sizeof prefix);
  changes_.push_back({__builtin_bswap64(prefix), term, id});
}

absl::Status Vocabulary::Settle(absl::FunctionRef<bool(TermId)> in_use,
                                std::span<const TermId> ended) {
  const TermId end = next_term();
  std::set<uint32_t> pages;
  for (const TermId term : ended) pages.insert(term / kTermsPerPage);
  for (TermId term = first_new_; term < end; term = (term / kTermsPerPage + 1) * kTermsPerPage) {
    pages.insert(term / kTermsPerPage);
  }
  changes_.reserve(new_terms_.size() + ended.size());
  for (const uint32_t page : pages) {
    const TermId first = page * kTermsPerPage;
    Strings before;
    if (first < first_new_) {
      ASSIGN_OR_RETURN(before, LoadSpellings(*base_, page));
    }
    Strings after;
    for (TermId term = first; term < std::min(first + kTermsPerPage, end); ++term) {
      std::optional<std::string_view> spelling;
      if (term - first < before.size()) spelling = before[term - first];
      if (term >= first_new_ && in_use(term)) {
        spelling = new_terms_[term - first_new_];
        Change(*spelling, term);
      } else if (spelling && std::ranges::binary_search(ended, term)) {
        Change(old_terms_.emplace_back(*spelling), std::nullopt);
        spelling.reset();
      }
      // Absent spellings at the end are left out, so a page of retired ids goes.
      while (spelling && after.size() < term - first) after.Append(std::nullopt);
      if (spelling) after.Append(spelling);
    }
    std::optional<std::string>& stored = spelling_pages_[storage::SpellingKey(page)];
    if (after.size() > 0) stored = after.Encode(Strings::Packing::kPlain).SerializeAsString();
  }
  std::ranges::sort(changes_, [](const TermChange& a, const TermChange& b) {
    return a.prefix != b.prefix ? a.prefix < b.prefix : a.term < b.term;
  });
  return absl::OkStatus();
}

void Vocabulary::WriteTerms(storage::TableWriter& table) const {
  constexpr size_t kAhead = 16;
  proto::Term stored;
  for (size_t i = 0; i < changes_.size(); ++i) {
    if (i + kAhead < changes_.size()) Prefetch(changes_[i + kAhead].term.data(), 1);
    const TermChange& change = changes_[i];
    if (change.id) {
      stored.set_id(*change.id);
      table.Put(storage::TermKey(change.term), stored);
    } else {
      table.Delete(storage::TermKey(change.term));
    }
  }
}

}  // namespace docsim
