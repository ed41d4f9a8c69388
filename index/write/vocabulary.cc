#include "index/write/vocabulary.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <set>

#include "base/prefetch.h"
#include "base/sort_by_key.h"
#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "index/format/string_page.h"
#include "index/format/term_dictionary.h"

namespace docsim {
namespace {

constexpr TermId kDropped{UINT32_MAX};
constexpr size_t kTermsAhead = 16;

}  // namespace

Vocabulary::Vocabulary(const storage::Database* base, Settings settings, size_t counter_bytes)
    : base_(base),
      counter_bytes_(counter_bytes),
      settings_(std::move(settings)),
      first_new_(base != nullptr ? base->commit().next_term() : 0),
      next_term_(first_new_) {}

absl::Status Vocabulary::Count(std::span<const Document> documents, Vectors& out) {
  const auto counter = counters_.Borrow();
  counter->set_limit(counter_bytes_);
  const auto find = [this](std::string_view term) { return Resolve(term); };
  const auto expect = [this](std::string_view term) { terms_.Expect(TermTable::HashOf(term)); };
  for (const Document& document : documents) {
    RETURN_IF_ERROR(counter->Count(settings_, document, {find, expect}, out));
  }
  return absl::OkStatus();
}

absl::StatusOr<TermCounter::Resolved> Vocabulary::Resolve(std::string_view term) {
  const uint32_t hash = TermTable::HashOf(term);
  const std::lock_guard lock(mutex_);
  if (const std::optional<TermId> known = terms_.Find(term, hash))
    return TermCounter::Resolved{*known};
  std::optional<TermId> stored;
  if (base_ != nullptr) {
    ASSIGN_OR_RETURN(stored, FindTerm(*base_, term));
  }
  const TermId id = stored.value_or(TermId{next_term_});
  if (id >= kMaxTerms) {
    return absl::OutOfRangeError(
        "the index has used up its term ids. Run reindex, which frees them");
  }
  terms_.Insert(term, hash, id);
  if (!stored) ++next_term_;
  return TermCounter::Resolved{id};
}

uint32_t Vocabulary::next_term() const {
  const std::lock_guard lock(mutex_);
  return next_term_;
}

// By eight bytes at a time, so that a comparison reads no term. They share their first
// `known_bytes`.
void Vocabulary::Sort(std::span<TermChange> changes, size_t known_bytes) {
  bool has_more = false;
  for (size_t i = 0; i < changes.size(); ++i) {
    if (i + kTermsAhead < changes.size())
      Prefetch(changes[i + kTermsAhead].entry.bytes + known_bytes, 1);
    const std::string_view term = changes[i].entry.term();
    uint64_t bytes = 0;
    if (known_bytes + sizeof bytes <= term.size()) {
      std::memcpy(&bytes, &term[known_bytes], sizeof bytes);  // one load
    } else if (known_bytes < term.size()) {
      term.copy(reinterpret_cast<char*>(&bytes), sizeof bytes, known_bytes);
    }
    has_more |= known_bytes < term.size();
    changes[i].order = std::byteswap(bytes);
  }
  if (!has_more) {  // they differ only in NULs at the end
    return void(
        std::ranges::sort(changes, {}, [](const TermChange& one) { return one.entry.size; }));
  }
  SortByKey(changes, [](const TermChange& one) { return one.order; });
  for (size_t first = 0, end = 0; first < changes.size(); first = end) {
    while (end < changes.size() && changes[end].order == changes[first].order) ++end;
    if (end - first > 1) Sort(changes.subspan(first, end - first), known_bytes + sizeof(uint64_t));
  }
}

absl::Status Vocabulary::Finish(absl::FunctionRef<bool(TermId)> in_use,
                                std::span<const TermId> retired) {
  const uint32_t end = next_term();
  std::set<uint32_t> pages;
  for (const TermId term : retired) pages.insert(PageOf(term));
  for (uint32_t term = first_new_; term < end; term = (term / kTermsPerPage + 1) * kTermsPerPage) {
    pages.insert(term / kTermsPerPage);
  }
  changes_.reserve(end - first_new_ + retired.size());
  auto next_new = terms_.entries().begin();
  Strings after;
  for (const uint32_t page : pages) {
    const uint32_t first = page * kTermsPerPage;
    Strings before;
    if (first < first_new_) {
      ASSIGN_OR_RETURN(before, LoadSpellings(*base_, page));
    }
    after.Clear();
    for (const TermId term : TermIds(first, std::min(first + kTermsPerPage, end))) {
      std::optional<std::string_view> spelling;
      if (term - first < before.size()) spelling = before[term - first];
      if (term >= first_new_ && in_use(term)) {
        while (next_new->id != term) ++next_new;
        spelling = next_new->term();
        changes_.push_back({.entry = *next_new});
      } else if (spelling && std::ranges::binary_search(retired, term)) {
        const std::string& kept = dropped_terms_.emplace_back(*spelling);
        changes_.push_back({.entry = {kept.data(), static_cast<uint32_t>(kept.size()), kDropped}});
        spelling.reset();
      }
      // Absent spellings at the end are left out, so a page of retired ids goes.
      while (spelling && after.size() < term - first) after.Append(std::nullopt);
      if (spelling) after.Append(spelling);
    }
    spelling_pages_[SpellingKey(page)] = EncodeSpellings(after);
  }
  Sort(changes_, 0);
  return absl::OkStatus();
}

absl::Status Vocabulary::WriteTerms(storage::TableWriter& table) const {
  for (size_t i = 0; i < changes_.size(); ++i) {
    if (i + kTermsAhead < changes_.size()) Prefetch(changes_[i + kTermsAhead].entry.bytes, 65);
    const TermTable::Entry& entry = changes_[i].entry;
    RETURN_IF_ERROR(PutTerm(entry.term(),
                            entry.id == kDropped ? std::nullopt : std::optional(entry.id), table));
  }
  return absl::OkStatus();
}

}  // namespace docsim
