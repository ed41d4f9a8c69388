#include "index/search/hits.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/filter/condition_evaluator.h"
#include "index/format/document_pages.h"
#include "index/format/segment_reader.h"
#include "index/scoring/similarity.h"
#include "index/search/explain.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/document_cache.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {
namespace {

absl::StatusOr<std::vector<Field>> ChosenFields(const Snapshot& snapshot, DocRef document,
                                                std::span<const std::string> keys) {
  std::vector<Field> chosen;
  for (const std::string& key : keys) {
    // Every hit carries its names anyway.
    if (IsNameKey(key) || std::ranges::contains(chosen, key, &Field::key)) continue;

    if (key == "text") {
      ASSIGN_OR_RETURN(SegmentReader reader, snapshot.OpenReader(document.segment));
      ASSIGN_OR_RETURN(const std::string_view text, reader.ReadText(document.number));
      chosen.push_back({key, std::string(text)});
      continue;
    }
    ASSIGN_OR_RETURN(std::optional<Field> field, snapshot.FieldOf(document, key));
    if (field) {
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

absl::StatusOr<std::vector<Hit>> DescribeHits(SnapshotReader& reader,
                                              std::span<const ScoredDoc> best,
                                              const SearchOptions& options) {
  const Similarity& similarity = Similarity::Of(options.measure);
  for (const ScoredDoc& scored : best) {
    ASSIGN_OR_RETURN(const DocumentCache* const cache, reader.Documents(scored.segment));
    cache->FetchNames(scored.number);
  }
  std::vector<Hit> hits(best.size());
  for (size_t i = 0; i < hits.size(); ++i) {
    Hit& hit = hits[i];
    ASSIGN_OR_RETURN(const Names names, reader.NamesOf(best[i].document()));
    hit.id = names.id;
    hit.score = similarity.Shown(best[i].value);
    hit.title = names.title;
    hit.label = names.label;
    if (options.fields.empty()) continue;
    ASSIGN_OR_RETURN(hit.fields,
                     ChosenFields(reader.snapshot(), best[i].document(), options.fields));
  }
  return hits;
}

absl::StatusOr<std::vector<Hit>> MakeHits(Ranking& ranking, const SearchOptions& options) {
  const Selection* const scope = ranking.criteria().scope.get();
  const auto is_hidden = [&](const auto& part) { return !Has(scope->members, part.first); };
  if ((options.explain || !options.same.empty()) && scope != nullptr &&
      std::ranges::any_of(ranking.query().documents, is_hidden)) {
    return BadArgument(options.explain ? Message("an explanation would show the words")
                                       : Message(OptionName{"same"}, " would show a value"),
                       " of a document outside the conditions that bind every request");
  }
  const std::span<const ScoredDoc> best = ranking.best();
  ASSIGN_OR_RETURN(std::vector<Hit> hits, DescribeHits(ranking.ranker().reader(), best, options));
  for (size_t i = 0; i < hits.size(); ++i) {
    if (ranking.criteria().recency) {
      ASSIGN_OR_RETURN(const ScoredDoc plain, ranking.ranker().PlainScore(best[i].document()));
      hits[i].similarity = plain.value;
    }
    if (options.explain) RETURN_IF_ERROR(Explain(ranking, i, hits[i]));
  }
  return hits;
}

size_t BytesOf(std::span<const Hit> hits) {
  size_t bytes = hits.size_bytes();
  for (const Hit& hit : hits) {
    bytes +=
        hit.id.size() + (hit.title ? hit.title->size() : 0) + (hit.label ? hit.label->size() : 0);
    for (const Field& field : hit.fields) bytes += sizeof field + field.value.size();
    const auto add = [&](std::span<const SharedTerm> terms) {
      for (const SharedTerm& term : terms) bytes += sizeof term + term.term.size();
    };
    add(hit.terms);
    if (hit.reasons == nullptr) continue;
    bytes += sizeof(Reasons) + hit.reasons->passed_over.size() * sizeof(Copy);
    if (hit.reasons->expand) add(hit.reasons->expand->terms);
  }
  return bytes;
}

size_t ExpectedBytes(const Snapshot& snapshot, const Query& query, const SearchOptions& options) {
  constexpr size_t kNameBytes = 64;
  constexpr size_t kBytesPerCharacter = 4;  // of a query's vector and plan
  constexpr size_t kVectorBytes = 2048;     // that `distinct` keeps of a hit
  const size_t documents = snapshot.commit().documents();
  const size_t k = std::min(options.k, documents);
  const size_t ranked = k + std::min(options.offset, documents);
  return k * (sizeof(Hit) + kNameBytes) +
         ranked * (2 * sizeof(ScoredDoc) + (options.distinct ? kVectorBytes : 0)) +
         (query.text     ? query.text->size()
          : query.record ? SizeOf(*query.record)
                         : 0) *
             kBytesPerCharacter;
}

}  // namespace docsim
