#include "tests/support/model.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "index/text/analyzer.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

constexpr double kTie = 1e-12;

bool IsOfSets(Measure measure) {
  return measure == Measure::kJaccard || measure == Measure::kContainment;
}

// Scores come in falling order. Their errors grow with the `size` of the sums behind them.
void OrderTiesById(std::vector<Hit>& hits, double size) {
  for (auto first = hits.begin(); first != hits.end();) {
    const auto end = std::find_if(first, hits.end(), [&](const Hit& hit) {
      return hit.score < first->score - kTie * std::max({1.0, size, -hit.score});
    });
    std::sort(first, end, [](const Hit& a, const Hit& b) { return a.id < b.id; });
    first = end;
  }
}

// It knows plain fields, with tags in lower case between commas.
std::vector<std::string> TermsOf(const Document& document, const Settings& settings,
                                 Analyzer& analyzer) {
  std::map<std::string, std::string> parts = {{"text", document.text},
                                              {"title", document.title.value_or("")}};
  for (const Field& field : document.fields) parts[field.key] = field.value;
  std::vector<std::string> terms;
  for (const auto& [key, weight] : WeightsOf(settings)) {
    for (int i = 0; i < weight; ++i) {
      analyzer.ForEachTerm(parts[key], [&](std::string_view term) { terms.emplace_back(term); });
    }
  }
  for (const auto& [key, count] : settings.tags) {
    for (const absl::string_view tag : absl::StrSplit(parts[key], ',', absl::SkipEmpty())) {
      terms.insert(terms.end(), count, absl::StrCat(key, ":", tag));
    }
  }
  return terms;
}

}  // namespace

double Dot(const Model::Vector& a, const Model::Vector& b) {
  if (a.size() > b.size()) return Dot(b, a);
  double dot = 0;
  for (const auto& [term, weight] : a) {
    if (const auto other = b.find(term); other != b.end()) dot += weight * other->second;
  }
  return dot;
}

Model::Model(const std::map<std::string, Document>& documents, Settings settings)
    : documents_(documents), settings_(std::move(settings)) {
  Analyzer analyzer = Must(Analyzer::Create(settings_));
  for (const auto& [id, document] : documents) {
    const std::vector<std::string>& terms = tokens_[id] = TermsOf(document, settings_, analyzer);
    for (const std::string& term : std::set(terms.begin(), terms.end())) ++frequencies_[term];
  }
}

Model::Vector Model::Weigh(const std::string& text, Weighting weighting) const {
  return Weigh(Must(Tokens(settings_, text)), weighting);
}

Model::Vector Model::Weigh(const std::vector<std::string>& terms, Weighting weighting) const {
  Vector vector;
  for (const std::string& term : terms) ++vector[term];
  if (weighting == Weighting::kCount) return vector;
  for (auto& [term, weight] : vector) {
    const auto known = frequencies_.find(term);
    const double df = known == frequencies_.end() ? 0 : known->second;
    const double idf = std::log((1.0 + documents_.size()) / (1 + df)) + 1;
    if (weighting == Weighting::kLogTfidf) weight = 1 + std::log(weight);
    weight = weighting == Weighting::kBinary ? 1 : weight * idf;
  }
  if (weighting == Weighting::kBinary) return vector;
  const double length = std::sqrt(Dot(vector, vector));
  for (auto& [term, weight] : vector) weight /= length;
  return vector;
}

const Model::Vector& Model::Stored(const std::string& id, Weighting weighting) const {
  const auto [entry, is_new] = weighed_[weighting].try_emplace(id);
  if (is_new) entry->second = Weigh(tokens_.at(id), weighting);
  return entry->second;
}

Model::Vector Model::WeighQuery(const Query& query, Measure measure, Weighting weighting) const {
  if (query.text || query.record) {
    Analyzer analyzer = Must(Analyzer::Create(settings_));
    std::vector<std::string> terms = query.text ? Must(Tokens(settings_, *query.text))
                                                : TermsOf(*query.record, settings_, analyzer);
    if (settings_.preset == Preset::kSklearn && !IsOfSets(measure)) {
      std::erase_if(terms, [&](const std::string& term) { return !frequencies_.contains(term); });
    }
    return Weigh(terms, weighting);
  }
  const std::set ids(query.ids.begin(), query.ids.end());
  Vector mean;
  for (const std::string& id : ids) {
    for (const auto& [term, weight] : Stored(id, weighting)) {
      mean[term] = IsOfSets(measure) ? 1 : mean[term] + weight / ids.size();
    }
  }
  return mean;
}

std::vector<Hit> Model::Search(const Query& query, const SearchOptions& options,
                               const Admit& admit) const {
  const Weighting weighting = IsOfSets(options.measure)
                                  ? Weighting::kBinary
                                  : options.weighting.value_or(DefaultWeighting(settings_.preset));
  const Vector q = WeighQuery(query, options.measure, weighting);
  const auto square = [](const Vector& vector) {
    double sum = 0;
    for (const auto& [term, weight] : vector) sum += weight * weight;
    return sum;
  };
  const double qq = square(q);
  std::vector<Hit> hits;
  for (const auto& [id, document] : documents_) {
    const Vector& d = Stored(id, weighting);
    if (q.empty() || d.empty() || std::count(query.ids.begin(), query.ids.end(), id) > 0 ||
        (admit && !admit(document))) {
      continue;
    }
    const double dot = Dot(q, d);
    const double dd = square(d);
    if (options.measure == Measure::kEuclidean) {
      const double squared = qq + dd - 2 * dot;
      if (options.max_distance && squared > std::pow(*options.max_distance, 2) + kTie) continue;
      hits.push_back({id, -squared});
    } else {
      double score = dot / std::sqrt(qq * dd);
      if (options.measure == Measure::kJaccard) score = dot / (qq + dd - dot);
      if (options.measure == Measure::kContainment) score = dot / qq;
      if (score > 0 && score >= options.min_score.value_or(0) - kTie) hits.push_back({id, score});
    }
  }
  std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.score > b.score; });
  OrderTiesById(hits, options.measure == Measure::kEuclidean ? qq : 1);
  hits.resize(std::min(hits.size(), options.k));
  for (Hit& hit : hits) {
    if (options.measure == Measure::kEuclidean)
      hit.score = hit.score > -kTie ? 0 : std::sqrt(-hit.score);
  }
  return hits;
}

std::string Difference(const std::vector<Hit>& actual, const std::vector<Hit>& expected) {
  for (size_t i = 0; i < std::min(actual.size(), expected.size()); ++i) {
    if (actual[i].id != expected[i].id || !(std::abs(actual[i].score - expected[i].score) <=
                                            1e-9 * std::max(1.0, expected[i].score))) {
      return absl::StrFormat("rank %d is %s at %.13f, not %s at %.13f", i + 1, actual[i].id,
                             actual[i].score, expected[i].id, expected[i].score);
    }
  }
  return actual.size() == expected.size()
             ? ""
             : absl::StrFormat("%d hits, not %d", actual.size(), expected.size());
}

std::vector<SearchOptions> AllScorings() {
  std::vector<SearchOptions> all = {{.measure = Measure::kJaccard},
                                    {.measure = Measure::kContainment}};
  for (const Measure measure : {Measure::kCosine, Measure::kEuclidean}) {
    for (const Weighting weighting :
         {Weighting::kLogTfidf, Weighting::kTfidf, Weighting::kCount, Weighting::kBinary}) {
      all.push_back({.measure = measure, .weighting = weighting});
    }
  }
  return all;
}

}  // namespace docsim::testing
