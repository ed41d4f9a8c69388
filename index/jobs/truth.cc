#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "base/quote.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "docsim/truth.h"
#include "index/fields/pair_file.h"
#include "index/search/context.h"

namespace docsim {
namespace {

absl::StatusOr<bool> HasDocument(const Searcher& searcher, const std::string& id) {
  const absl::Status status = searcher.context().snapshot().Locate(id).status();
  if (!absl::IsNotFound(status)) RETURN_IF_ERROR(status);
  return status.ok();
}

absl::StatusOr<bool> HasQuery(const Searcher& searcher, const TruthOptions& options,
                              const std::string& id) {
  if (options.records) return options.records->contains(id);
  return HasDocument(searcher, id);
}

struct Asked {
  std::vector<Query> queries;
  std::vector<std::set<std::string>> relevant;
  uint64_t missing = 0;
};

absl::StatusOr<Asked> QueriesOf(const Searcher& searcher, const KnownPairs& truth,
                                const TruthOptions& options) {
  Asked asked;
  for (const auto& [id, known] : truth) {
    ASSIGN_OR_RETURN(const bool has_query, HasQuery(searcher, options, id));
    std::set<std::string> relevant;
    for (const std::string& other : known) {
      if (other == id && !options.records) continue;  // no document is its own hit
      ASSIGN_OR_RETURN(const bool has_hit, HasDocument(searcher, other));
      if (has_query && has_hit) {
        relevant.insert(other);
        continue;
      }
      if (!has_query && options.records && options.records->contains(other))
        return BadArgument(OptionName{"truth"}, " needs the record first, but has ", Quoted(other),
                           " second");
      ++asked.missing;
      if (options.missing_ok) continue;
      return MakeError(absl::StatusCode::kNotFound, OptionName{"truth"}, " names ",
                       Quoted(has_query ? other : id), ", which is no ",
                       !has_query && options.records ? "record" : "document",
                       ". To leave such pairs out, pass ",
                       OptionName{"missing_ok", OptionName::kOn});
    }
    if (relevant.empty()) continue;
    asked.queries.push_back(options.records ? options.records->at(id) : Query::Id(id));
    asked.relevant.push_back(std::move(relevant));
  }
  return asked;
}

void AddFigures(std::span<const Hit> hits, const std::set<std::string>& relevant, size_t k,
                Retrieval& sums) {
  const auto gain = [](size_t place) { return 1 / std::log2(static_cast<double>(place) + 2); };
  double found = 0;
  double gains = 0;
  double best_gains = 0;
  for (size_t place = 0; place < std::min(k, relevant.size()); ++place) best_gains += gain(place);
  for (size_t place = 0; place < hits.size(); ++place) {
    if (!relevant.contains(hits[place].id)) continue;
    if (found == 0) sums.mrr += 1 / static_cast<double>(place + 1);
    if (place == 0) ++sums.first_right;
    gains += gain(place);
    ++found;
  }
  sums.pairs += relevant.size();
  sums.ndcg += gains / best_gains;
  sums.recall_at_k += found / static_cast<double>(relevant.size());
  sums.precision_at_k += found / static_cast<double>(k);
}

}  // namespace

absl::Status TruthOptions::AddRecord(Document record) {
  if (!records) records.emplace();
  const std::string id = record.id;
  if (records->emplace(id, Query::Record(std::move(record))).second) return absl::OkStatus();
  return BadArgument("two records have the id ", Quoted(id), ", so ", OptionName{"truth"},
                     " cannot tell them apart");
}

absl::StatusOr<KnownPairs> ParseTruth(const Searcher& searcher, std::string_view content,
                                      const TruthOptions& options) {
  const auto is_id = [&](const std::string& id) {
    return HasQuery(searcher, options, id).value_or(false) ||
           HasDocument(searcher, id).value_or(false);
  };
  return ReadPairs(content, /*has_one_side=*/!options.records, is_id);
}

absl::StatusOr<KnownPairs> ReadTruth(const Searcher& searcher, const std::filesystem::path& file,
                                     const TruthOptions& options) {
  ASSIGN_OR_RETURN(const std::string content, ReadText(file, {.format = Format::kText}));
  absl::StatusOr<KnownPairs> truth = ParseTruth(searcher, content, options);
  return truth.ok() ? truth : At(file.string(), truth.status());
}

absl::StatusOr<Retrieval> EvaluateTruth(const Searcher& searcher, const KnownPairs& truth,
                                        const SearchOptions& search, const TruthOptions& options,
                                        const Work& work) {
  ASSIGN_OR_RETURN(const Asked asked, QueriesOf(searcher, truth, options));
  if (asked.queries.empty()) {
    return MakeError(absl::StatusCode::kFailedPrecondition, OptionName{"truth"},
                     " has no pair of this index");
  }
  Retrieval result{.queries = asked.queries.size(), .missing = asked.missing};
  const auto add = [&](size_t i, const absl::StatusOr<std::vector<Hit>>& hits) {
    if (hits.ok()) AddFigures(*hits, asked.relevant[i], search.k, result);
    return hits.status();
  };
  RETURN_IF_ERROR(searcher.SearchEach(asked.queries, search, add, work));
  for (double* figure : {&result.ndcg, &result.recall_at_k, &result.precision_at_k,
                         &result.first_right, &result.mrr})
    *figure /= static_cast<double>(result.queries);
  return result;
}

}  // namespace docsim
