#include "docsim/searcher.h"

#include <algorithm>
#include <cmath>

#include "index/search/answers.h"
#include "index/search/search.h"
#include "index/search/slips.h"
#include "index/search/titles.h"

namespace docsim {
namespace {

absl::StatusOr<Criteria> Resolve(const CommitView& view, const SearchOptions& options) {
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(view, options));
  RETURN_IF_ERROR(CheckFields(view, options));
  return criteria;
}

absl::StatusOr<std::vector<Hit>> HitsOf(Ranking& ranking, const SearchOptions& options) {
  const Selection* const scope = ranking.criteria.scope.get();
  const auto is_hidden = [&](DocRef one) { return !scope->members[one.segment].Has(one.number); };
  if (options.explain && scope != nullptr && std::ranges::any_of(ranking.own, is_hidden)) {
    return absl::InvalidArgumentError(
        "an explanation would show the words of a document outside the conditions that bind every "
        "request");
  }
  return MakeHits(ranking.matcher, ranking.matches, options);
}

// Numbered requests.
struct Batch {
  size_t size;
  absl::FunctionRef<const Query&(size_t)> query;
  absl::FunctionRef<const SearchOptions&(size_t)> options;
  absl::FunctionRef<absl::StatusOr<Criteria>(size_t)> criteria;
};

absl::Status SearchBatch(const CommitView& view, const Batch& batch, const Searcher::Visit& visit,
                         const Work& work) {
  const auto add = [&](size_t i, QueryGroup& group) -> absl::StatusOr<Ranking*> {
    ASSIGN_OR_RETURN(Criteria criteria, batch.criteria(i));
    return group.Add(std::move(criteria), batch.query(i));
  };
  return AnswerInOrder<std::vector<Hit>>(
      view, batch.size,
      {.add = add,
       .make = [&](size_t i, Ranking& ranked) { return HitsOf(ranked, batch.options(i)); },
       .bytes_of = [](const std::vector<Hit>& hits) { return BytesOf(hits); },
       .expected_bytes =
           [&](size_t i) { return ExpectedBytes(view, batch.query(i), batch.options(i)); }},
      work, visit);
}

}  // namespace

absl::StatusOr<std::vector<Hit>> Searcher::Search(const Query& query,
                                                  const SearchOptions& options) const {
  QueryGroup group(*view_);
  ASSIGN_OR_RETURN(Criteria criteria, Resolve(*view_, options));
  ASSIGN_OR_RETURN(Ranking* const ranking, group.Add(std::move(criteria), query));
  group.Rank();
  return HitsOf(*ranking, options);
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
  return SearchBatch(*view_,
                     {requests.size(), [&](size_t i) -> const Query& { return requests[i].query; },
                      [&](size_t i) -> const SearchOptions& { return requests[i].options; },
                      [&](size_t i) { return Resolve(*view_, requests[i].options); }},
                     visit, work);
}

absl::Status Searcher::SearchEach(std::span<const Query> queries, const SearchOptions& options,
                                  const Visit& visit, const Work& work) const {
  ASSIGN_OR_RETURN(const Criteria criteria, Resolve(*view_, options));
  return SearchBatch(*view_,
                     {queries.size(), [&](size_t i) -> const Query& { return queries[i]; },
                      [&](size_t) -> const SearchOptions& { return options; },
                      [&](size_t) -> absl::StatusOr<Criteria> { return criteria; }},
                     visit, work);
}

absl::StatusOr<std::vector<std::string>> Searcher::Warnings(
    std::span<const Condition> where, std::span<const Condition> scope) const {
  ASSIGN_OR_RETURN(const auto selection, view_->Select({where, scope}));
  return selection->warnings;
}

absl::StatusOr<Document> Searcher::Get(std::string_view id) const {
  ASSIGN_OR_RETURN(const DocRef document, view_->Locate(id));
  ASSIGN_OR_RETURN(SegmentReader reader, view_->OpenReader(document.segment));
  return reader.ReadDocument(document.number);
}

absl::StatusOr<std::vector<WeightedTerm>> Searcher::Vector(std::string_view id,
                                                           std::optional<Weighting> chosen) const {
  ASSIGN_OR_RETURN(const DocRef document, view_->Locate(id));
  const Weighting weighting = chosen.value_or(DefaultWeighting(settings().preset));
  ViewReader reader(*view_);
  const SparseVector vector = reader.Vector(document);
  const QueryVector weighed = QueryVector::Weigh(vector, weighting, view_->idf(), reader.status());
  std::vector<WeightedTerm> terms;
  for (size_t i = 0; i < vector.size(); ++i) {
    terms.push_back({std::string(view_->Spelling(vector.terms[i], reader.status())),
                     vector.counts[i], weighed.weights[i] / weighed.Divisor(weighting)});
  }
  RETURN_IF_ERROR(reader.status());
  std::ranges::sort(terms, [](const WeightedTerm& a, const WeightedTerm& b) {
    return std::tie(b.weight, a.term) < std::tie(a.weight, b.term);
  });
  return terms;
}

absl::StatusOr<std::vector<TermFrequency>> Searcher::Terms() const {
  ASSIGN_OR_RETURN(const std::vector<uint32_t> frequencies, LoadAllFrequencies(view_->database()));
  std::vector<TermFrequency> terms;
  RETURN_IF_ERROR(ForEachTerm(view_->database(), [&](std::string_view term, TermId id) {
    terms.push_back({std::string(term), frequencies[id]});
  }));
  return terms;
}

absl::StatusOr<std::vector<std::string>> Searcher::Select(std::span<const Condition> where) const {
  ASSIGN_OR_RETURN(const auto selection, view_->Select({where}));
  RETURN_IF_ERROR(RefuseSlips(*view_, where));
  std::vector<std::string> ids;
  RETURN_IF_ERROR(view_->ForEach([&](SegmentReader& reader, DocRef document) -> absl::Status {
    if (!selection->members[document.segment].Has(document.number)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(document.number));
    ids.emplace_back(names.id);
    return absl::OkStatus();
  }));
  return ids;
}

absl::StatusOr<std::vector<std::string>> Searcher::CompleteTitle(
    std::string_view prefix, size_t limit, std::span<const Condition> where) const {
  ASSIGN_OR_RETURN(const auto selection, view_->Select({where}));
  return docsim::CompleteTitle(*view_, prefix, limit, selection->members);
}

absl::Status Searcher::ForEachDocument(
    const std::function<absl::Status(const Document&)>& visit) const {
  return view_->ForEach([&](SegmentReader& reader, DocRef document) -> absl::Status {
    ASSIGN_OR_RETURN(const Document stored, reader.ReadDocument(document.number));
    return visit(stored);
  });
}

Stats Searcher::stats() const {
  const proto::Commit& commit = view_->commit();
  return {.documents = commit.documents(),
          .empty = commit.empty(),
          .terms = commit.terms(),
          .bytes = view_->database().Bytes(),
          .segments = view_->segments(),
          .generation = commit.generation(),
          .commit = commit.id(),
          .settings = settings()};
}

const Settings& Searcher::settings() const { return view_->settings(); }

}  // namespace docsim
