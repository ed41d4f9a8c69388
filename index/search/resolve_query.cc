#include "index/search/resolve_query.h"

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/hash_table.h"
#include "base/ids.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/format/document_pages.h"
#include "index/format/term_dictionary.h"
#include "index/scoring/weighted_vector.h"
#include "index/search/context.h"
#include "index/search/titles.h"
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
absl::StatusOr<WeightedVector> WeighNew(Ranker& ranker, const Query& query) {
  RETURN_IF_ERROR(CheckNewText(query));
  RETURN_IF_ERROR(ranker.context().CheckAnalysis());
  const Snapshot& snapshot = ranker.snapshot();
  const proto::Commit& commit = snapshot.commit();
  Workspace& workspace = ranker.workspace();
  // Ids that were learnt in an ancestor still hold, unless their term has retired since.
  if (workspace.counter_commit != commit.id() &&
      std::ranges::count(commit.ancestors(), workspace.counter_commit) == 0) {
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

  SparseVector vector = counted[0];
  // scikit-learn's `transform` drops unknown words. The size of a set counts them under any preset.
  if (snapshot.settings().preset == Preset::kSklearn &&
      !ranker.criteria().scoring.measure().compares_sets) {
    const size_t known =
        std::ranges::lower_bound(vector.terms, TermId{commit.next_term()}) - vector.terms.begin();
    vector = {vector.terms.first(known), vector.counts.first(known)};
  }
  return ranker.Weigh(vector);
}

absl::StatusOr<WeightedVector> WeighDocuments(Ranker& ranker, std::span<const DocRef> documents) {
  std::vector<WeightedVector> vectors(documents.size());
  for (size_t i = 0; i < documents.size(); ++i) {
    ASSIGN_OR_RETURN(vectors[i], ranker.Weigh(documents[i]));
  }
  return WeightedVector::Mean(vectors, ranker.criteria().scoring);
}

absl::StatusOr<std::vector<DocRef>> LocateAll(Ranker& ranker, const Query& query) {
  std::vector<DocRef> documents;
  for (const std::string& id : query.ids) {
    ASSIGN_OR_RETURN(documents.emplace_back(), ranker.snapshot().Locate(id));
  }
  for (const std::string& title : query.titles) {
    if (!IsUtf8(title)) return absl::InvalidArgumentError("the title is not valid UTF-8");
    ASSIGN_OR_RETURN(documents.emplace_back(),
                     LocateTitle(ranker.reader(), title, ranker.criteria().scope.get()));
  }
  std::ranges::sort(documents);
  documents.erase(std::unique(documents.begin(), documents.end()), documents.end());
  return documents;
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

absl::StatusOr<std::vector<DocRef>> ResolveQuery(const Query& query, Ranker& ranker) {
  if (query.kinds() != 1)
    return BadArgument("a query needs one of: a text, a record, or ids and titles");
  ASSIGN_OR_RETURN(std::vector<DocRef> own, LocateAll(ranker, query));
  ASSIGN_OR_RETURN(WeightedVector vector,
                   own.empty() ? WeighNew(ranker, query) : WeighDocuments(ranker, own));
  RETURN_IF_ERROR(ranker.SetQuery(std::move(vector)));
  return own;
}

}  // namespace docsim
