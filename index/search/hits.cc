#include "index/search/hits.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "base/last_at_most.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "index/filter/condition_evaluator.h"
#include "index/format/document_pages.h"
#include "index/format/segment_reader.h"
#include "index/scoring/scoring.h"
#include "index/scoring/similarity.h"
#include "index/scoring/weighted_vector.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/document_cache.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {
namespace {

// The ranker must hold the query.
absl::StatusOr<std::vector<SharedTerm>> Explain(Ranker& ranker, DocRef document) {
  const WeightedVector& query = ranker.query();
  const Scoring scoring = ranker.criteria().scoring;
  ASSIGN_OR_RETURN(const WeightedVector other, ranker.Weigh(document));
  Products products{.is_scaled = scoring.weights().is_scaled(),
                    .query_square = query.square,
                    .document_square = other.square,
                    .query_norm = query.scaled_norm};
  std::vector<SharedTerm> shared;
  for (size_t i = 0; i < other.terms.size(); ++i) {
    const size_t at = LastAtMost<TermId>(query.terms, other.terms[i]);
    if (query.terms[at] != other.terms[i]) continue;
    ASSIGN_OR_RETURN(const std::string_view spelling, ranker.snapshot().Spelling(other.terms[i]));
    shared.push_back({std::string(spelling), query.weights[at] * other.weights[i]});
    products.dot += shared.back().contribution;
  }
  const double divisor = scoring.similarity().Divisor(products);
  for (SharedTerm& term : shared) term.contribution /= divisor;
  std::ranges::sort(shared, [](const SharedTerm& a, const SharedTerm& b) {
    return std::tie(b.contribution, a.term) < std::tie(a.contribution, b.term);
  });
  return shared;
}

absl::StatusOr<std::vector<Field>> ChosenFields(const Snapshot& snapshot, DocRef document,
                                                std::span<const std::string> keys) {
  std::vector<Field> chosen;
  for (const std::string& key : keys) {
    // Every hit carries its names anyway.
    if (IsNameKey(key) || std::ranges::count(chosen, key, &Field::key) > 0) continue;

    if (key == "text") {
      ASSIGN_OR_RETURN(SegmentReader reader, snapshot.OpenReader(document.segment));
      ASSIGN_OR_RETURN(const std::string_view text, reader.ReadText(document.number));
      chosen.push_back({key, std::string(text)});
      continue;
    }
    ASSIGN_OR_RETURN(const auto column, snapshot.FieldValues(document.segment, key));
    if (std::optional<Field> field = column->At(document.number)) {
      field->key = key;
      chosen.push_back(*std::move(field));
    }
  }
  return chosen;
}

}  // namespace

absl::Status CheckFields(const SearchContext& context, const SearchOptions& options) {
  for (const std::string& key : options.fields) {
    if (IsReservedKey(key)) continue;
    ASSIGN_OR_RETURN(const auto scope, context.Select({.scope = options.scope}));
    RETURN_IF_ERROR(RequireField(context.snapshot(), key, scope->members));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Hit>> MakeHits(Ranker& ranker, std::span<const ScoredDoc> best,
                                          const SearchOptions& options) {
  SnapshotReader& reader = ranker.reader();
  for (const ScoredDoc& scored : best) {
    ASSIGN_OR_RETURN(const DocumentCache* const cache, reader.Documents(scored.segment));
    cache->FetchNames(scored.number);
  }
  std::vector<Hit> hits(best.size());
  for (size_t i = 0; i < hits.size(); ++i) {
    Hit& hit = hits[i];
    ASSIGN_OR_RETURN(const Names names, reader.NamesOf(best[i].document()));
    hit.id = names.id;
    hit.score = ranker.criteria().scoring.similarity().Shown(best[i].value);
    hit.title = names.title;
    hit.label = names.label;
    if (options.explain) {
      ASSIGN_OR_RETURN(hit.terms, Explain(ranker, best[i].document()));
    }
    if (options.fields.empty()) continue;
    ASSIGN_OR_RETURN(hit.fields,
                     ChosenFields(ranker.snapshot(), best[i].document(), options.fields));
  }
  return hits;
}

size_t BytesOf(std::span<const Hit> hits) {
  size_t bytes = hits.size_bytes();
  for (const Hit& hit : hits) {
    bytes +=
        hit.id.size() + (hit.title ? hit.title->size() : 0) + (hit.label ? hit.label->size() : 0);
    for (const Field& field : hit.fields) bytes += sizeof field + field.value.size();
    for (const SharedTerm& term : hit.terms) bytes += sizeof term + term.term.size();
  }
  return bytes;
}

size_t ExpectedBytes(const Snapshot& snapshot, const Query& query, const SearchOptions& options) {
  constexpr size_t kNameBytes = 64;
  constexpr size_t kBytesPerCharacter = 4;  // of a query's vector and plan
  return std::min<size_t>(options.k, snapshot.commit().documents()) *
             (2 * sizeof(ScoredDoc) + sizeof(Hit) + kNameBytes) +
         (query.text     ? query.text->size()
          : query.record ? SizeOf(*query.record)
                         : 0) *
             kBytesPerCharacter;
}

}  // namespace docsim
