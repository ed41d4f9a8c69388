#ifndef DOCSIM_SEARCHER_H_
#define DOCSIM_SEARCHER_H_

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/settings.h"
#include "docsim/work.h"

namespace docsim {

class SearchContext;

struct Stats {
  uint64_t documents = 0;
  uint64_t empty = 0;  // documents without terms
  uint64_t terms = 0;  // those that some document holds
  uint64_t bytes = 0;  // on disk
  uint64_t segments = 0;
  uint64_t generation = 0;  // the number of commits so far
  uint64_t commit = 0;      // random; equal in two copies of one commit
  Settings settings;
  std::optional<int64_t>
      time;  // of the commit, in seconds since 1970; unknown if docsim 1.0 made it
};

struct TermFrequency {
  std::string term;
  uint64_t df = 0;
};

struct WeightedTerm {
  std::string term;
  uint64_t count = 0;
  double weight = 0;
};

// An immutable view of one commit, from Index::Latest. Cheap to copy; safe to share between
// threads; valid whatever happens to the index afterwards. Any call may return DataLoss. A search
// by text or record is FailedPrecondition if this build would give the stored documents other terms
// than they have.
class Searcher {
 public:
  explicit Searcher(std::shared_ptr<const SearchContext> context) : context_(std::move(context)) {}

  // The best `options.k` documents, best first; equal scores are ordered by id. NotFound if the
  // query names a document that is not there (for a title, the message suggests close ones), and
  // InvalidArgument if a title is ambiguous.
  absl::StatusOr<std::vector<Hit>> Search(const Query& query,
                                          const SearchOptions& options = {}) const;

  struct Request {
    Query query;
    SearchOptions options;
  };
  // Search for each request, on several threads. Those that a cancellation cut off are Cancelled.
  std::vector<absl::StatusOr<std::vector<Hit>>> SearchMany(std::span<const Request> requests,
                                                           const Work& work = {}) const;
  // The same within the memory budget, whatever the number and size of the answers: visits each in
  // order, on the calling thread. Stops at, and returns, the first error of `visit`.
  using Visit = std::function<absl::Status(size_t request, absl::StatusOr<std::vector<Hit>>)>;
  absl::Status SearchEach(std::span<const Request> requests, const Visit& visit,
                          const Work& work = {}) const;
  absl::Status SearchEach(std::span<const Query> queries, const SearchOptions& options,
                          const Visit& visit, const Work& work = {}) const;

  // What a user should be told about `where`, such as values that it could not read and so passed
  // over. After a call with these conditions it costs next to nothing. `scope` is SearchOptions'.
  absl::StatusOr<std::vector<std::string>> Warnings(std::span<const Condition> where,
                                                    std::span<const Condition> scope = {}) const;

  // The same for all of `options`: also of dates that `recent` could not read.
  absl::StatusOr<std::vector<std::string>> Warnings(const SearchOptions& options) const;

  // What a user should be told about a query that was answered: that its text has no terms, or that
  // a record's text may be under another key, or that it has no value for `same`.
  std::optional<Message> Advice(const Query& query, bool has_hits,
                                const SearchOptions& options = {}) const;

  absl::StatusOr<Comparison> Compare(std::string_view id_a, std::string_view id_b,
                                     std::optional<Weighting> weighting = std::nullopt) const;

  absl::StatusOr<Document> Get(std::string_view id) const;

  // Documents as hits show them, with these fields and no score. `scope` is SearchOptions', for
  // messages.
  absl::StatusOr<std::vector<Hit>> Describe(std::span<const std::string> ids,
                                            std::span<const std::string> fields,
                                            std::span<const Condition> scope = {}) const;

  // The score, or the distance, of every document in stored order, the query's own included. Its
  // first call reads every vector.
  absl::StatusOr<std::vector<double>> Scores(
      const Query& query, Measure measure = Measure::kCosine,
      std::optional<Weighting> weighting = std::nullopt) const;

  // A document's terms, heaviest first.
  absl::StatusOr<std::vector<WeightedTerm>> Vector(
      std::string_view id, std::optional<Weighting> weighting = std::nullopt) const;

  // The vocabulary, ordered as UTF-8 bytes.
  absl::StatusOr<std::vector<TermFrequency>> Terms() const;

  // How many documents within `scope` have each of "title", "label" and the keys of fields, where
  // any has. Of each segment it reads the documents that count or the others, whichever are fewer;
  // of one that docsim 1.0 wrote, those that count.
  absl::StatusOr<std::map<std::string, uint64_t>> Keys(std::span<const Condition> scope = {}) const;

  // Those of "title" and "label" that documents have, or had until lately. Unlike Keys it is cheap:
  // of a segment that docsim 1.0 wrote, it asks one document.
  absl::StatusOr<std::vector<std::string>> NameKeys() const;

  // The ids of the documents that meet every condition. As they may be about to be removed, a
  // negated value that no document has, and that looks like a slip, is InvalidArgument.
  absl::StatusOr<std::vector<std::string>> Select(std::span<const Condition> where) const;

  // False if a query by this title would be NotFound. That error reads every title for suggestions;
  // this does not.
  absl::StatusOr<bool> HasTitle(const std::string& title,
                                std::span<const Condition> scope = {}) const;

  // Up to `limit` distinct titles that start with `prefix` in any letter case, of the documents
  // that meet `where`. Reads every title.
  absl::StatusOr<std::vector<std::string>> CompleteTitle(
      std::string_view prefix, size_t limit, std::span<const Condition> where = {}) const;

  // Visits every document in stored order, which all whole-collection jobs on this commit share.
  // Stops at, and returns, the first error of `visit`.
  absl::Status ForEachDocument(const std::function<absl::Status(const Document&)>& visit) const;

  Stats stats() const;
  const Settings& settings() const;

  // For the library's own use.
  const SearchContext& context() const { return *context_; }

 private:
  std::shared_ptr<const SearchContext> context_;
};

// Counts the queries of a job that have no value for `same`, and so no hits.
class MissingValues {
 public:
  explicit MissingValues(const SearchOptions& options) : keys_(options.same) {}

  void Add(const Query& query);                   // only a record counts
  absl::Status AddAll(const Searcher& searcher);  // each of its documents

  // What a user should be told, if there were any.
  std::optional<Message> Advice() const;

 private:
  std::vector<std::string> keys_;
  uint64_t queries_ = 0;
  uint64_t lacking_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_SEARCHER_H_
