#include "index/search/search.h"

#include <algorithm>
#include <cmath>

#include "index/base/hash_table.h"
#include "index/search/titles.h"
#include "index/text/utf8.h"

namespace docsim {
namespace {

// Terms that no document holds get passing ids above the vocabulary's.
absl::Status CountText(const CommitView& view, Workspace& work, std::string_view text,
                       Vectors& out) {
  HashMap<std::string, TermId> unknown;
  const auto resolve = [&](std::string_view term) -> absl::StatusOr<TermCounter::Resolved> {
    auto known = unknown.find(term);
    if (known == unknown.end()) {
      ASSIGN_OR_RETURN(const std::optional<TermId> id, FindTerm(view.database(), term));
      if (id) return TermCounter::Resolved{*id};
      known = unknown.emplace(term, view.commit().next_term() + unknown.size()).first;
    }
    return TermCounter::Resolved{known->second, /*lasting=*/false};
  };
  out.Clear();
  return work.counter.Count(view.settings(), text, resolve, out);
}

absl::StatusOr<QueryVector> WeighText(Matcher& matcher, std::string_view text) {
  if (text.size() > kMaxDocumentBytes) return absl::InvalidArgumentError("the query is too long");
  if (!IsUtf8(text)) return absl::InvalidArgumentError("the query is not valid UTF-8");
  const CommitView& view = matcher.reader().view();
  const proto::Commit& commit = view.commit();
  Workspace& work = matcher.workspace();
  // Ids that were learnt in an ancestor still hold, unless their term has ended since.
  if (work.counter_commit != commit.id() &&
      std::ranges::count(commit.ancestors(), work.counter_commit) == 0) {
    work.counter.Forget();
  }
  work.counter_commit = commit.id();
  Vectors counted;
  RETURN_IF_ERROR(CountText(view, work, text, counted));
  if (std::ranges::any_of(counted.terms, [&](TermId term) {
        return term < commit.next_term() &&
               view.idf().Get(term, matcher.reader().status()) == view.idf().unknown();
      })) {
    work.counter.Forget();
    RETURN_IF_ERROR(CountText(view, work, text, counted));
  }
  SparseVector vector = counted[0];
  // As `transform` does. A set's size has no such excuse.
  if (view.settings().preset == Preset::kSklearn &&
      matcher.criteria().scoring.measure != Measure::kJaccard) {
    const size_t known =
        std::ranges::lower_bound(vector.terms, commit.next_term()) - vector.terms.begin();
    vector = {vector.terms.first(known), vector.counts.first(known)};
  }
  return matcher.Weigh(vector);
}

absl::StatusOr<std::vector<DocRef>> LocateAll(Matcher& matcher, const Query& query) {
  ViewReader& reader = matcher.reader();
  std::vector<DocRef> documents;
  for (const std::string& id : query.ids) {
    ASSIGN_OR_RETURN(documents.emplace_back(), reader.view().Locate(id));
  }
  for (const std::string& title : query.titles) {
    if (!IsUtf8(title)) return absl::InvalidArgumentError("the title is not valid UTF-8");
    ASSIGN_OR_RETURN(documents.emplace_back(),
                     LocateTitle(reader, title, matcher.criteria().scope.get()));
  }
  std::ranges::sort(documents);
  documents.erase(std::unique(documents.begin(), documents.end()), documents.end());
  return documents;
}

std::vector<SharedTerm> Explain(Matcher& matcher, DocRef document) {
  ViewReader& reader = matcher.reader();
  const QueryVector& query = matcher.query();
  const QueryVector other = matcher.Weigh(reader.Vector(document));
  std::vector<SharedTerm> shared;
  for (size_t i = 0; i < other.terms.size(); ++i) {
    const size_t at = LastAtMost(query.terms, other.terms[i]);
    if (query.terms[at] != other.terms[i]) continue;
    shared.push_back({std::string(reader.view().Spelling(other.terms[i], reader.status())),
                      query.weights[at] * other.weights[i]});
  }
  const Scoring scoring = matcher.criteria().scoring;
  double divisor = std::sqrt(query.square * other.square);
  if (scoring.measure == Measure::kJaccard) {
    divisor = query.square + other.square - static_cast<double>(shared.size());
  } else if (scoring.measure == Measure::kEuclidean) {
    divisor = UsesIdf(scoring.weighting) ? divisor / query.length : 1;
  }
  for (SharedTerm& term : shared) term.contribution /= divisor;
  std::ranges::sort(shared, [](const SharedTerm& a, const SharedTerm& b) {
    return std::tie(b.contribution, a.term) < std::tie(a.contribution, b.term);
  });
  return shared;
}

absl::StatusOr<std::vector<Field>> ChosenFields(ViewReader& view_reader, DocRef document,
                                                std::span<const std::string> keys) {
  std::vector<Field> chosen;
  for (const std::string& key : keys) {
    // Every hit carries its names anyway.
    if (IsNameKey(key) || std::ranges::count(chosen, key, &Field::key) > 0) continue;
    const CommitView& view = view_reader.view();
    if (key == "text") {
      ASSIGN_OR_RETURN(SegmentReader reader, view.OpenReader(document.segment));
      ASSIGN_OR_RETURN(const std::string_view text, reader.ReadText(document.number));
      chosen.push_back({key, std::string(text)});
      continue;
    }
    ASSIGN_OR_RETURN(const auto column, view.KeyColumn(document.segment, key));
    if (std::optional<Field> field = column->At(document.number)) {
      field->key = key;
      chosen.push_back(*std::move(field));
    }
  }
  return chosen;
}

}  // namespace

absl::StatusOr<std::vector<DocRef>> SetQuery(Matcher& matcher, const Query& query) {
  if (query.text.has_value() == (!query.ids.empty() || !query.titles.empty())) {
    return absl::InvalidArgumentError("a query needs either a text, or ids and titles");
  }
  ASSIGN_OR_RETURN(std::vector<DocRef> own, LocateAll(matcher, query));
  if (query.text) {
    ASSIGN_OR_RETURN(QueryVector vector, WeighText(matcher, *query.text));
    matcher.SetQuery(std::move(vector));
  } else {
    std::vector<QueryVector> vectors;
    vectors.reserve(own.size());
    for (const DocRef document : own)
      vectors.push_back(matcher.Weigh(matcher.reader().Vector(document)));
    matcher.SetQuery(QueryVector::Mean(vectors, matcher.criteria().scoring));
  }
  return own;
}

absl::Status CheckFields(const CommitView& view, const SearchOptions& options) {
  for (const std::string& key : options.fields) {
    if (key == "text" || IsNameKey(key)) continue;
    ASSIGN_OR_RETURN(const auto scope, view.Select({.scope = options.scope}));
    RETURN_IF_ERROR(RequireKey(view, key, scope->members));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::vector<Hit>> MakeHits(Matcher& matcher, std::span<const Match> matches,
                                          const SearchOptions& options) {
  ViewReader& reader = matcher.reader();
  for (const Match& match : matches) {
    if (const DocumentCache* cache = reader.Documents(match.segment))
      cache->FetchNames(match.number);
  }
  std::vector<Hit> hits(matches.size());
  for (size_t i = 0; i < hits.size(); ++i) {
    Hit& hit = hits[i];
    const Names names = reader.NamesOf(matches[i].document());
    hit.id = names.id;
    hit.score = matcher.criteria().scoring.Shown(matches[i].value);
    hit.title = names.title;
    hit.label = names.label;
    if (options.explain) hit.terms = Explain(matcher, matches[i].document());
    if (options.fields.empty()) continue;
    ASSIGN_OR_RETURN(hit.fields, ChosenFields(reader, matches[i].document(), options.fields));
  }
  RETURN_IF_ERROR(reader.status());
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

size_t ExpectedBytes(const CommitView& view, const Query& query, const SearchOptions& options) {
  constexpr size_t kNameBytes = 64;
  constexpr size_t kBytesPerCharacter = 4;  // of a query's vector and plan
  return std::min<size_t>(options.k, view.commit().documents()) *
             (2 * sizeof(Match) + sizeof(Hit) + kNameBytes) +
         (query.text ? query.text->size() * kBytesPerCharacter : 0);
}

}  // namespace docsim
