#include "docsim/searcher.h"

#include <algorithm>
#include <cmath>

#include "index/search/query_group.h"
#include "index/search/search.h"
#include "index/search/titles.h"

namespace docsim {
namespace {

absl::StatusOr<Ranking*> AddRequest(const CommitView& view, const Query& query,
                                    const SearchOptions& options, QueryGroup& group) {
  ASSIGN_OR_RETURN(Criteria criteria, Criteria::Of(view, options));
  RETURN_IF_ERROR(CheckFields(view, options));
  return group.Add(std::move(criteria), query);
}

}  // namespace

absl::StatusOr<std::vector<Hit>> Searcher::Search(const Query& query,
                                                  const SearchOptions& options) const {
  QueryGroup group(*view_);
  ASSIGN_OR_RETURN(Ranking* const ranking, AddRequest(*view_, query, options, group));
  group.Rank();
  return MakeHits(ranking->matcher, ranking->matches, options);
}

std::vector<absl::StatusOr<std::vector<Hit>>> Searcher::SearchMany(
    std::span<const Request> requests, const Work& work) const {
  std::vector<absl::StatusOr<std::vector<Hit>>> results(requests.size(),
                                                        absl::CancelledError("cancelled"));
  RankInGroups(
      *view_, requests.size(), work,
      [&](size_t i, QueryGroup& group) {
        return AddRequest(*view_, requests[i].query, requests[i].options, group);
      },
      [&](size_t i, const absl::StatusOr<Ranking*>& ranking) {
        results[i] = ranking.ok()
                         ? MakeHits((*ranking)->matcher, (*ranking)->matches, requests[i].options)
                         : ranking.status();
        return absl::OkStatus();
      })
      .IgnoreError();  // a cancellation, which the results show
  return results;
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
  std::vector<std::string> ids;
  RETURN_IF_ERROR(view_->ForEach([&](SegmentReader& reader, DocRef document) -> absl::Status {
    if (!selection->members[document.segment].Has(document.number)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(document.number));
    ids.emplace_back(names.id);
    return absl::OkStatus();
  }));
  return ids;
}

absl::StatusOr<std::vector<std::string>> Searcher::CompleteTitle(std::string_view prefix,
                                                                 size_t limit) const {
  return docsim::CompleteTitle(*view_, prefix, limit);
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
