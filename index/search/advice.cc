#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/fields/document_counter.h"
#include "index/filter/same_value.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/query_parts.h"
#include "index/search/ranker.h"
#include "index/text/analyzer.h"

namespace docsim {
namespace {

std::optional<Message> AdviceOnRecord(const Document& record, const Settings& settings) {
  KeyCounts compared = WeightsOf(settings);
  if (!record.text.empty() || !compared.contains("text")) return std::nullopt;
  compared.insert(settings.tags.begin(), settings.tags.end());
  std::vector<std::string> unused;
  for (const Field& field : record.fields) {
    if (std::ranges::none_of(compared, [&](const auto& one) { return IsUnder(one.first, field); }))
      unused.push_back(field.key);
  }
  if (unused.empty()) return std::nullopt;
  return Message("the record has no \"text\", and this index does not compare ",
                 QuotedList(unused));
}

// `analyzer` is made if need be.
bool GetsTerms(std::string_view text, const Settings& settings, std::optional<Analyzer>& analyzer) {
  if (!analyzer) {
    absl::StatusOr<Analyzer> made = Analyzer::Create(settings);
    if (made.ok()) analyzer = *std::move(made);
  }
  return !analyzer || analyzer->HasTerms(text);
}

absl::StatusOr<bool> LacksValue(const SearchContext& context, const Query& query,
                                const SearchOptions& options) {
  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::Of(context, options));
  Ranker ranker(context, criteria);
  ASSIGN_OR_RETURN(const QueryParts parts, QueryParts::Of(query, ranker));
  return parts.values.empty();
}

}  // namespace

absl::StatusOr<std::vector<std::string>> Searcher::Warnings(
    std::span<const Condition> where, std::span<const Condition> scope) const {
  ASSIGN_OR_RETURN(const auto selection, context_->Select({where, scope}));
  return selection->warnings;
}

absl::StatusOr<std::vector<std::string>> Searcher::Warnings(const SearchOptions& options) const {
  std::vector<std::string> warnings;
  if (!options.where.empty()) {
    ASSIGN_OR_RETURN(warnings, Warnings(options.where, options.scope));
  }
  if (!options.recent) return warnings;
  ASSIGN_OR_RETURN(const auto dates, context_->DatesOf(options.recent->key, options.scope));
  if (const std::optional<std::string>& warning = dates->warning()) warnings.push_back(*warning);
  return warnings;
}

std::optional<Message> Searcher::Advice(const Query& query, bool has_hits,
                                        const SearchOptions& options) const {
  if (query.record) {
    if (auto advice = AdviceOnRecord(*query.record, settings())) return advice;
  }
  if (!has_hits && !options.same.empty() && LacksValue(*context_, query, options).value_or(false)) {
    return Message("the query has no value of ", options.same.size() > 1 ? "one of " : "",
                   QuotedList(options.same), ", so ", OptionName{"same"}, " leaves it no hits");
  }
  if (has_hits || (!query.text && !query.record)) return std::nullopt;
  const std::string& text = query.text ? *query.text : query.record->text;
  if (text.find_first_not_of(" \t\r\n") == std::string::npos || !IsUtf8(text) ||
      GetsTerms(text, settings(), context_->BorrowWorkspace()->analyzer)) {
    return std::nullopt;
  }
  if (std::optional<Analyzer> other;
      GetsTerms(text, Resolve({.stop_words = StopWords()}, settings()), other)) {
    return Message(
        "the text has no terms once stop words are left out. To count those, reindex with ",
        OptionName{"stop_words", "none"});
  }
  if (settings().min_ngrams == 1) return Message("the text has no terms: it needs a word");
  return Message("the text has no terms: this index compares runs of at least ",
                 settings().min_ngrams, " words");
}

void MissingValues::Add(const Query& query) {
  if (keys_.empty() || !query.record) return;
  ++queries_;
  lacking_ += SameValue::ValuesOf(*query.record, keys_).empty();
}

absl::Status MissingValues::AddAll(const Searcher& searcher) {
  if (keys_.empty()) return absl::OkStatus();
  const Snapshot& snapshot = searcher.context().snapshot();
  ASSIGN_OR_RETURN(const auto live, snapshot.Live());
  ASSIGN_OR_RETURN(const SameValue same, SameValue::Of(snapshot, keys_, live->members));
  for (const DocRef document : MembersOf(live->members))
    lacking_ += same.ValuesOf({&document, 1}).empty();
  queries_ += snapshot.commit().documents();
  return absl::OkStatus();
}

std::optional<Message> MissingValues::Advice() const {
  if (lacking_ == 0) return std::nullopt;
  return Message(lacking_, " of ", queries_, " queries have no value of ",
                 keys_.size() > 1 ? "one of " : "", QuotedList(keys_), ", so ", OptionName{"same"},
                 " leaves them no hits");
}

}  // namespace docsim
