#include "index/search/query_parts.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/hash_table.h"
#include "base/ids.h"
#include "base/quote.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/format/document_pages.h"
#include "index/format/term_dictionary.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/context.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_counter.h"
#include "index/text/term_vector.h"
#include "proto/index.pb.h"

namespace docsim {
namespace {

// Terms that no document holds get passing ids above the vocabulary's.
absl::Status CountTerms(const Snapshot& snapshot, Workspace& workspace, const Query& query,
                        Vectors& out) {
  HashMap<std::string, TermId> unknown;
  const auto resolve = [&](std::string_view term) -> absl::StatusOr<TermCounter::Resolved> {
    auto known = unknown.find(term);
    if (known == unknown.end()) {
      ASSIGN_OR_RETURN(const std::optional<TermId> id, FindTerm(snapshot.database(), term));
      if (id) return TermCounter::Resolved{*id};
      known = unknown.emplace(term, ToTermId(snapshot.commit().next_term() + unknown.size())).first;
    }
    return TermCounter::Resolved{known->second, /*lasting=*/false};
  };
  out.Clear();
  return query.record ? workspace.counter.Count(snapshot.settings(), *query.record, {resolve}, out)
                      : workspace.counter.Count(snapshot.settings(), *query.text, {resolve}, out);
}

// Whether no document holds one of the terms that the counter took for known.
absl::StatusOr<bool> HasRetiredTerm(const Snapshot& snapshot, std::span<const TermId> terms) {
  RETURN_IF_ERROR(snapshot.idf().Load(terms));
  return std::ranges::any_of(terms, [&](TermId term) {
    return term < snapshot.commit().next_term() &&
           snapshot.idf().Get(term) == snapshot.idf().unknown();
  });
}

bool IsAllUtf8(const Document& record) {
  const auto is_sound = [](const Field& field) { return IsUtf8(field.key) && IsUtf8(field.value); };
  return IsUtf8(record.id) && IsUtf8(record.text) && IsUtf8(record.title.value_or("")) &&
         IsUtf8(record.label.value_or("")) && std::ranges::all_of(record.fields, is_sound);
}

// Of a text or a record.
absl::StatusOr<Vectors> CountNew(Ranker& ranker, const Query& query) {
  RETURN_IF_ERROR(CheckNewText(query));
  RETURN_IF_ERROR(ranker.context().CheckAnalysis());
  const Snapshot& snapshot = ranker.snapshot();
  const proto::Commit& commit = snapshot.commit();
  Workspace& workspace = ranker.workspace();
  // Ids that were learnt in an ancestor still hold, unless their term has retired since.
  if (workspace.counter_commit != commit.id() &&
      !std::ranges::contains(commit.ancestors(), workspace.counter_commit)) {
    workspace.counter.Forget();
  }
  workspace.counter_commit = commit.id();
  Vectors counted;
  RETURN_IF_ERROR(CountTerms(snapshot, workspace, query, counted));
  ASSIGN_OR_RETURN(const bool is_stale, HasRetiredTerm(snapshot, counted.terms));
  if (is_stale) {
    workspace.counter.Forget();
    RETURN_IF_ERROR(CountTerms(snapshot, workspace, query, counted));
  }

  // scikit-learn's `transform` drops unknown words. The size of a set counts them under any preset.
  if (snapshot.settings().preset == Preset::kSklearn &&
      !ranker.criteria().scoring.measure().compares_sets) {
    const size_t known =
        std::ranges::lower_bound(counted.terms, TermId{commit.next_term()}) - counted.terms.begin();
    counted.terms.resize(known);
    counted.counts.resize(known);
    counted.starts.back() = known;
  }
  return counted;
}

using NamedDocuments = std::vector<std::pair<DocRef, double>>;

// Sorted, and each once.
absl::StatusOr<NamedDocuments> LocateAll(Ranker& ranker, const Query& query) {
  const Criteria& criteria = ranker.criteria();
  NamedDocuments documents;
  const auto add = [&](absl::StatusOr<DocRef> document, double weight) -> absl::Status {
    RETURN_IF_ERROR(CheckWeight(weight, criteria.scoring));
    if (document.ok()) documents.emplace_back(*document, weight);
    return document.status();
  };
  for (const std::string& id : query.ids) RETURN_IF_ERROR(add(ranker.snapshot().Locate(id), 1));
  for (const auto& [id, weight] : query.id_weights)
    RETURN_IF_ERROR(add(ranker.snapshot().Locate(id), weight));
  for (const std::string& title : query.titles)
    RETURN_IF_ERROR(add(criteria.LocateTitle(ranker.reader(), title), 1));
  for (const auto& [title, weight] : query.title_weights)
    RETURN_IF_ERROR(add(criteria.LocateTitle(ranker.reader(), title), weight));
  for (const DocRef document : criteria.unlike) documents.emplace_back(document, kDislike);

  std::ranges::sort(documents);
  documents.erase(std::unique(documents.begin(), documents.end()), documents.end());
  const auto twice = std::ranges::adjacent_find(documents, {}, &NamedDocuments::value_type::first);
  if (twice == documents.end()) return documents;
  ASSIGN_OR_RETURN(const Names names, ranker.reader().NamesOf(twice->first));
  const bool is_shown = criteria.scope == nullptr || Has(criteria.scope->members, twice->first);
  return BadArgument("the query gives ",
                     is_shown ? Quoted(names.title.value_or(names.id)) : "a document",
                     " two weights, ", twice[0].second, " and ", twice[1].second, ". Name it once");
}

}  // namespace

absl::Status CheckNewText(const Query& query) {
  if (query.kinds() != 1 || (!query.record && !query.text))
    return BadArgument("expected a text or a record");
  if ((query.record ? SizeOf(*query.record) : query.text->size()) > kMaxDocumentBytes)
    return BadArgument("the query is too long");
  if (query.record ? !IsAllUtf8(*query.record) : !IsUtf8(*query.text))
    return BadArgument("the query is not valid UTF-8");
  return absl::OkStatus();
}

absl::StatusOr<QueryParts> QueryParts::Of(const Query& query, Ranker& ranker) {
  const Criteria& criteria = ranker.criteria();
  if (query.kinds() != 1)
    return BadArgument("a query needs one of: a text, a record, or ids and titles");
  if (criteria.same && query.text) {
    return BadArgument(OptionName{"same"}, " needs a stored document or a record: a text has no ",
                       QuotedList(criteria.same->keys()), ". Name the value with ",
                       OptionName{"where"});
  }
  QueryParts parts;
  ASSIGN_OR_RETURN(parts.documents, LocateAll(ranker, query));
  if (query.text || query.record) {
    ASSIGN_OR_RETURN(parts.text, CountNew(ranker, query));
    if (criteria.same && query.record)
      parts.values = SameValue::ValuesOf(*query.record, criteria.same->keys());
    return parts;
  }
  const auto is_liked = [](const auto& part) { return part.second > 0; };
  if (std::ranges::none_of(parts.documents, is_liked))
    return BadArgument("a query needs something to be like: a document with a weight above 0");
  if (!criteria.same) return parts;
  std::vector<DocRef> liked;
  for (const auto& part : parts.documents) {
    if (is_liked(part)) liked.push_back(part.first);
  }
  parts.values = criteria.same->ValuesOf(liked);
  return parts;
}

QueryParts QueryParts::Of(DocRef document, const Criteria& criteria) {
  QueryParts parts{{{document, 1}}};
  for (const DocRef disliked : criteria.unlike) parts.documents.emplace_back(disliked, kDislike);
  std::ranges::sort(parts.documents);
  if (criteria.same) parts.values = criteria.same->ValuesOf({&document, 1});
  return parts;
}

absl::StatusOr<WeightedVector> QueryParts::Mean(SnapshotReader& reader, Scoring scoring,
                                                Weigh weigh) const {
  if (text && documents.empty()) return weigh((*text)[0]);
  std::vector<WeightedVector> vectors;
  std::vector<double> weights;
  if (text) {
    ASSIGN_OR_RETURN(vectors.emplace_back(), weigh((*text)[0]));
    weights.push_back(1);
  }
  for (const auto& [document, weight] : documents) {
    ASSIGN_OR_RETURN(const SparseVector counts, reader.Vector(document));
    if (!text && documents.size() == 1) return weigh(counts);
    ASSIGN_OR_RETURN(vectors.emplace_back(), weigh(counts));
    weights.push_back(weight);
  }
  return WeightedVector::Mean(vectors, weights, scoring);
}

absl::Status QueryParts::GiveTo(Ranker& ranker) const {
  ASSIGN_OR_RETURN(WeightedVector vector,
                   Mean(ranker.reader(), ranker.criteria().scoring,
                        [&](SparseVector counts) { return ranker.Weigh(counts); }));
  return ranker.SetQuery(std::move(vector), values);
}

}  // namespace docsim
