#ifndef DOCSIM_QUERY_H_
#define DOCSIM_QUERY_H_

#include <cstddef>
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

  // How many of the three kinds it is of. A search needs 1.
  int kinds() const {
    return text.has_value() + record.has_value() + (!ids.empty() || !titles.empty());
  }

  static Query Record(Document record) { return {.record = std::move(record)}; }
  static Query Text(std::string text) { return {.text = std::move(text)}; }
  static Query Id(std::string id) { return {.ids = {std::move(id)}}; }
  static Query Title(std::string title) { return {.titles = {std::move(title)}}; }
};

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
  // may be the query, but not with `explain`. Not owned.
  std::span<const Condition> scope;
};

struct SharedTerm {
  std::string term;
  // These add up to the score; under Euclidean, to the dot product.
  double contribution = 0;
};

struct Hit {
  std::string id;
  double score = 0;  // the distance under Measure::kEuclidean
  std::optional<std::string> title;
  std::optional<std::string> label;
  std::vector<Field> fields;      // those asked for that the document has
  std::vector<SharedTerm> terms;  // largest contribution first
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
