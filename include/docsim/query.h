#ifndef DOCSIM_QUERY_H_
#define DOCSIM_QUERY_H_

#include <chrono>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "docsim/document.h"
#include "docsim/settings.h"

namespace docsim {

// A text, a record, or stored documents. Several documents stand for the mean of their weighted
// vectors (or the union of their sets of terms), and all are left out of the hits.
struct Query {
  std::optional<std::string> text;
  std::vector<std::string> ids;
  // A title that matches exactly wins; otherwise letter case is ignored, and then extra white
  // space.
  std::vector<std::string> titles;

  // Weighed like a stored document, with its title, fields and tags. It needs no id.
  std::optional<Document> record;

  // Further documents, each with a weight of its own, where those above have 1. The query is the
  // weighted sum over the sum of the positive weights, less the terms that end at or below 0. One
  // of weight 0 is only left out of the hits.
  using Weights = std::map<std::string, double>;
  Weights id_weights;
  Weights title_weights;

  // How many of the three kinds it is of. A search needs 1.
  int kinds() const {
    const size_t named = ids.size() + titles.size() + id_weights.size() + title_weights.size();
    return text.has_value() + record.has_value() + (named > 0);
  }

  static Query Record(Document record) { return {.record = std::move(record)}; }
  static Query Text(std::string text) { return {.text = std::move(text)}; }
  static Query Id(std::string id) { return {.ids = {std::move(id)}}; }
  static Query Title(std::string title) { return {.titles = {std::move(title)}}; }
};

using Instant = std::chrono::sys_time<std::chrono::microseconds>;

inline Instant Now() {
  return std::chrono::time_point_cast<Instant::duration>(std::chrono::system_clock::now());
}

// A document of this age keeps half of its score: each is multiplied by half / (half + age).
struct Recent {
  std::string key;  // of a date; a document without one counts as the oldest in scope
  std::chrono::microseconds half{0};
};

// From such as "date:30d"; the units are s, m, h, d and w.
absl::StatusOr<Recent> ParseRecent(std::string_view text);
// From a date or a time, as conditions spell them.
absl::StatusOr<Instant> ParseNow(std::string_view text);

inline constexpr double kDislike = -0.5;

struct SearchOptions {
  size_t k = 10;  // at least 1
  Measure measure = Measure::kCosine;
  std::optional<Weighting> weighting;  // the preset's if unset
  std::optional<double> min_score;     // inclusive; for a score
  std::optional<double> max_distance;  // inclusive; for a distance
  std::vector<Condition> where;        // all must hold; a key that none ever had is NotFound
  std::vector<std::string> fields;     // to return with each hit; "text" is allowed
  bool explain = false;                // whether to fill Hit::terms
  // As `where`, for the conditions that a stranger's request may not lift: no message or warning
  // about `where` or `fields` shows or counts anything of a document outside them. Such a document
  // may be the query, but not with `explain` or `same`. Not owned.
  std::span<const Condition> scope;

  // These choose among the hits before the cut at k, and `offset` comes last. `min_score` tests the
  // plain similarity. docs/choosing.md has the rules.

  // Passes over a hit whose cosine with an earlier hit, or a query's document, reaches this.
  std::optional<double> distinct;
  std::vector<std::string> same;  // keys, of each of which a hit must share a value with the query
  std::optional<Recent> recent;   // not for a distance
  std::optional<Instant> now;     // for `recent`; the clock's if unset
  // Keeps the best three, and fills the other places by a second search that they inform. Scores
  // stay those of the first, so they may be out of order, or 0. Not for a distance.
  bool expand = false;
  size_t offset = 0;
  // Documents that join every query with the weight kDislike.
  std::vector<std::string> unlike_ids;
  std::vector<std::string> unlike_titles;
};

struct SharedTerm {
  std::string term;
  // These add up to the score; under Euclidean, to the dot product.
  double contribution = 0;
};

struct Copy {
  std::string id;
  std::string similar_to;  // the closest of the documents that were preferred to it
  double score = 0;
};

// What the options that choose hits did for one of them.
struct Reasons {
  std::vector<std::string> same;  // the values that it shares with the query

  struct Age {
    double days = 0;
    double factor = 1;  // of the score
    bool is_dated = true;
  };
  std::optional<Age> recent;

  // The copies that `distinct` passed over between the hit before and this one.
  std::vector<Copy> passed_over;

  // If the second search of `expand` found it: the score there, and its parts.
  struct Expansion {
    double score = 0;
    std::vector<SharedTerm> terms;
  };
  std::optional<Expansion> expand;
};

struct Hit {
  std::string id;
  double score = 0;  // the distance under Measure::kEuclidean
  std::optional<std::string> title;
  std::optional<std::string> label;
  std::vector<Field> fields;               // those asked for that the document has
  std::vector<SharedTerm> terms;           // largest contribution first
  std::optional<double> similarity;        // under `recent`: the score that its age has not lowered
  std::optional<double> weight;            // from Classify: what it adds to its label
  std::shared_ptr<const Reasons> reasons;  // under `explain`, if there are any
};

struct Comparison {
  double cosine = 0;
  double euclidean = 0;
  double jaccard = 0;
};

// Compares two texts as if they were a whole collection.
absl::StatusOr<Comparison> Compare(std::string_view a, std::string_view b, const Settings& settings,
                                   std::optional<Weighting> weighting = std::nullopt);

}  // namespace docsim

#endif  // DOCSIM_QUERY_H_
