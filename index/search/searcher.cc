#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/utf8.h"
#include "docsim/condition.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "index/filter/slips.h"
#include "index/format/document_pages.h"
#include "index/format/key_uses.h"
#include "index/format/segment_reader.h"
#include "index/format/term_dictionary.h"
#include "index/scoring/weighted_vector.h"
#include "index/scoring/weighting.h"
#include "index/search/answers.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/search/hits.h"
#include "index/search/query_group.h"
#include "index/search/titles.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/text/term_vector.h"
#include "proto/index.pb.h"
#include "storage/database.h"

namespace docsim {
namespace {

absl::StatusOr<Criteria> CheckedCriteria(const SearchContext& context,
                                         const SearchOptions& options) {
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(context, options));
  RETURN_IF_ERROR(CheckFields(context, options));
  return criteria;
}

// Numbered, however the caller holds them.
struct Requests {
  size_t size;
  absl::FunctionRef<const Query&(size_t)> query;
  absl::FunctionRef<const SearchOptions&(size_t)> options;
  absl::FunctionRef<absl::StatusOr<Criteria>(size_t)> criteria;
};

absl::Status SearchAll(const SearchContext& context, const Requests& requests,
                       const Searcher::Visit& visit, const Work& work) {
  return AnswerInOrder<std::vector<Hit>>(
      context, requests.size,
      {.add = [&](size_t i,
                  QueryGroup& group) { group.Add(requests.criteria(i), requests.query(i)); },
       .make = [&](size_t i, Ranking& ranked) { return MakeHits(ranked, requests.options(i)); },
       .bytes_of = [](const std::vector<Hit>& hits) { return BytesOf(hits); },
       .expected_bytes =
           [&](size_t i) {
             return ExpectedBytes(context.snapshot(), requests.query(i), requests.options(i));
           }},
      work, visit);
}

}  // namespace

absl::StatusOr<std::vector<Hit>> Searcher::Search(const Query& query,
                                                  const SearchOptions& options) const {
  QueryGroup group(*context_);
  group.Add(CheckedCriteria(*context_, options), query);
  ASSIGN_OR_RETURN(Ranking* const ranking, group.Rank()[0]);
  return MakeHits(*ranking, options);
}

std::vector<absl::StatusOr<std::vector<Hit>>> Searcher::SearchMany(
    std::span<const Request> requests, const Work& work) const {
  std::vector<absl::StatusOr<std::vector<Hit>>> results(requests.size(),
                                                        absl::CancelledError("cancelled"));
  const auto keep = [&](size_t i, absl::StatusOr<std::vector<Hit>> hits) {
    results[i] = std::move(hits);
    return absl::OkStatus();
  };
  SearchEach(requests, keep, work).IgnoreError();  // a cancellation, which the results show
  return results;
}

absl::Status Searcher::SearchEach(std::span<const Request> requests, const Visit& visit,
                                  const Work& work) const {
  return SearchAll(*context_,
                   {requests.size(), [&](size_t i) -> const Query& { return requests[i].query; },
                    [&](size_t i) -> const SearchOptions& { return requests[i].options; },
                    [&](size_t i) { return CheckedCriteria(*context_, requests[i].options); }},
                   visit, work);
}

absl::Status Searcher::SearchEach(std::span<const Query> queries, const SearchOptions& options,
                                  const Visit& visit, const Work& work) const {
  ASSIGN_OR_RETURN(const Criteria criteria, CheckedCriteria(*context_, options));
  return SearchAll(*context_,
                   {queries.size(), [&](size_t i) -> const Query& { return queries[i]; },
                    [&](size_t) -> const SearchOptions& { return options; },
                    [&](size_t) -> absl::StatusOr<Criteria> { return criteria; }},
                   visit, work);
}

absl::StatusOr<Document> Searcher::Get(std::string_view id) const {
  const Snapshot& snapshot = context_->snapshot();
  ASSIGN_OR_RETURN(const DocRef document, snapshot.Locate(id));
  ASSIGN_OR_RETURN(SegmentReader reader, snapshot.OpenReader(document.segment));
  return reader.ReadDocument(document.number);
}

absl::StatusOr<std::vector<Hit>> Searcher::Describe(std::span<const std::string> ids,
                                                    std::span<const std::string> fields,
                                                    std::span<const Condition> scope) const {
  const SearchOptions options = {.fields = {fields.begin(), fields.end()}, .scope = scope};
  RETURN_IF_ERROR(CheckFields(*context_, options));
  std::vector<ScoredDoc> documents;
  for (const std::string& id : ids) {
    ASSIGN_OR_RETURN(const DocRef document, context_->snapshot().Locate(id));
    documents.push_back({0, document.segment, document.number});
  }
  SnapshotReader reader(context_->snapshot());
  return DescribeHits(reader, documents, options);
}

absl::StatusOr<std::vector<WeightedTerm>> Searcher::Vector(std::string_view id,
                                                           std::optional<Weighting> chosen) const {
  const Snapshot& snapshot = context_->snapshot();
  const TermWeights& weighting = TermWeights::Of(chosen, settings().preset);
  SnapshotReader reader(snapshot);
  ASSIGN_OR_RETURN(const DocRef document, snapshot.Locate(id));
  ASSIGN_OR_RETURN(const SparseVector vector, reader.Vector(document));
  ASSIGN_OR_RETURN(const auto weighted, WeightedVector::Of(vector, weighting, snapshot.idf()));
  std::vector<WeightedTerm> terms;
  for (size_t i = 0; i < vector.size(); ++i) {
    ASSIGN_OR_RETURN(const std::string_view spelling, snapshot.Spelling(vector.terms[i]));
    terms.push_back(
        {std::string(spelling), vector.counts[i], weighted.weights[i] / weighted.Scale(weighting)});
  }
  std::ranges::sort(terms, [](const WeightedTerm& a, const WeightedTerm& b) {
    return std::tie(b.weight, a.term) < std::tie(a.weight, b.term);
  });
  return terms;
}

absl::StatusOr<std::vector<TermFrequency>> Searcher::Terms() const {
  const storage::Database& database = context_->snapshot().database();
  ASSIGN_OR_RETURN(const std::vector<uint32_t> frequencies, LoadAllFrequencies(database));
  std::vector<TermFrequency> terms;
  RETURN_IF_ERROR(ForEachTerm(database, [&](std::string_view term, TermId id) {
    terms.push_back({std::string(term), frequencies[id]});
    return absl::OkStatus();
  }));
  return terms;
}

absl::StatusOr<std::map<std::string, uint64_t>> Searcher::Keys(
    std::span<const Condition> scope) const {
  ASSIGN_OR_RETURN(const auto shown, context_->Select({.scope = scope}));
  return context_->snapshot().CountKeys(shown->members);
}

absl::StatusOr<std::vector<std::string>> Searcher::NameKeys() const {
  const Snapshot& snapshot = context_->snapshot();
  KeyUses all;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, snapshot.OpenReader(segment));
    if (const std::optional<KeyUses> stored = KeyUses::StoredIn(*reader.directory())) {
      all.Add(*stored);
      continue;
    }
    ASSIGN_OR_RETURN(const Document first, reader.ReadWithoutText(DocNumber{}));
    all.Add(first);
  }
  std::vector<std::string> keys = {"title", "label"};
  std::erase_if(keys, [&](const std::string& key) { return !all.counts().contains(key); });
  return keys;
}

absl::StatusOr<std::vector<std::string>> Searcher::Select(std::span<const Condition> where) const {
  ASSIGN_OR_RETURN(const auto selection, context_->Select({where}));
  RETURN_IF_ERROR(RefuseSlips(context_->snapshot(), where));
  std::vector<std::string> ids;
  const auto keep = [&](SegmentReader& reader, DocNumber number) -> absl::Status {
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
    ids.emplace_back(names.id);
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(context_->snapshot().ForEach(selection->members, keep));
  return ids;
}

absl::StatusOr<bool> Searcher::HasTitle(const std::string& title,
                                        std::span<const Condition> scope) const {
  if (!IsUtf8(title)) return false;
  ASSIGN_OR_RETURN(const auto shown, context_->Select({.scope = scope}));
  SnapshotReader reader(context_->snapshot());
  ASSIGN_OR_RETURN(const std::vector<DocRef> found, FindTitle(reader, title, shown.get()));
  return !found.empty();
}

absl::StatusOr<std::vector<std::string>> Searcher::CompleteTitle(
    std::string_view prefix, size_t limit, std::span<const Condition> where) const {
  ASSIGN_OR_RETURN(const auto selection, context_->Select({where}));
  return docsim::CompleteTitle(context_->snapshot(), prefix, limit, selection->members);
}

absl::Status Searcher::ForEachDocument(
    const std::function<absl::Status(const Document&)>& visit) const {
  return context_->snapshot().ForEachLive(
      [&](SegmentReader& reader, DocNumber number) -> absl::Status {
        ASSIGN_OR_RETURN(const Document stored, reader.ReadDocument(number));
        return visit(stored);
      });
}

Stats Searcher::stats() const {
  const Snapshot& snapshot = context_->snapshot();
  const proto::Commit& commit = snapshot.commit();
  return {.documents = commit.documents(),
          .empty = commit.empty(),
          .terms = commit.terms(),
          .bytes = snapshot.database().Bytes(),
          .segments = snapshot.segments(),
          .generation = commit.generation(),
          .commit = commit.id(),
          .settings = settings(),
          .time = commit.time() != 0 ? std::optional(commit.time()) : std::nullopt};
}

const Settings& Searcher::settings() const { return context_->snapshot().settings(); }

}  // namespace docsim
