#include "tests/support/model.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "absl/time/civil_time.h"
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

Model::Vector Unit(Model::Vector vector) {
  const double length = std::sqrt(Dot(vector, vector));
  for (auto& [term, weight] : vector) weight /= length;
  return vector;
}

Model::Vector LogCounts(const std::vector<std::string>& terms) {
  Model::Vector vector;
  for (const std::string& term : terms) ++vector[term];
  for (auto& [term, weight] : vector) weight = 1 + std::log(weight);
  return vector;
}

std::vector<std::string> ValuesOf(const Document& document, const std::string& key) {
  std::string value = key == "label" ? document.label.value_or("") : "";
  for (const Field& field : document.fields) value += field.key == key ? field.value : "";
  return absl::StrSplit(value, absl::ByAnyChar("[],"), absl::SkipEmpty());
}

void SortByScore(std::vector<Hit>& hits) {
  std::sort(hits.begin(), hits.end(), [](const Hit& a, const Hit& b) { return a.score > b.score; });
  OrderTiesById(hits, 1);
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

double Model::IdfOf(const std::string& term) const {
  const auto known = frequencies_.find(term);
  const double df = known == frequencies_.end() ? 0 : known->second;
  return std::log((1.0 + documents_.size()) / (1 + df)) + 1;
}

Model::Vector Model::Weigh(const std::string& text, Weighting weighting) const {
  return Weigh(Must(Tokens(settings_, text)), weighting);
}

Model::Vector Model::Weigh(const std::vector<std::string>& terms, Weighting weighting) const {
  Vector vector;
  for (const std::string& term : terms) ++vector[term];
  if (weighting == Weighting::kCount) return vector;
  for (auto& [term, weight] : vector) {
    if (weighting == Weighting::kLogTfidf) weight = 1 + std::log(weight);
    weight = weighting == Weighting::kBinary ? 1 : weight * IdfOf(term);
  }
  return weighting == Weighting::kBinary ? vector : Unit(vector);
}

const Model::Vector& Model::Stored(const std::string& id, Weighting weighting) const {
  const auto [entry, is_new] = weighed_[weighting].try_emplace(id);
  if (is_new) entry->second = Weigh(tokens_.at(id), weighting);
  return entry->second;
}

std::map<std::string, double> Model::NamedBy(const Query& query, const SearchOptions& options) {
  std::map<std::string, double> weights = query.id_weights;
  for (const std::string& id : query.ids) weights[id] = 1;
  for (const std::string& id : options.unlike_ids) weights[id] = -0.5;
  return weights;
}

Model::Vector Model::WeighQuery(const Query& query, const SearchOptions& options,
                                const Weigher& weigh) const {
  Vector sum;
  double likes = 0;
  if (query.text || query.record) {
    Analyzer analyzer = Must(Analyzer::Create(settings_));
    std::vector<std::string> terms = query.text ? Must(Tokens(settings_, *query.text))
                                                : TermsOf(*query.record, settings_, analyzer);
    if (settings_.preset == Preset::kSklearn && !IsOfSets(options.measure)) {
      std::erase_if(terms, [&](const std::string& term) { return !frequencies_.contains(term); });
    }
    sum = weigh(terms);
    likes = 1;
  }
  for (const auto& [id, share] : NamedBy(query, options)) {
    for (const auto& [term, weight] : weigh(tokens_.at(id))) sum[term] += share * weight;
    likes += std::max(share, 0.0);
  }
  std::erase_if(sum, [](const auto& one) { return one.second <= kTie; });
  for (auto& [term, weight] : sum) weight /= likes;
  return sum;
}

std::vector<Hit> Model::Search(const Query& query, const SearchOptions& options,
                               const Admit& admit) const {
  const Weighting weighting = IsOfSets(options.measure)
                                  ? Weighting::kBinary
                                  : options.weighting.value_or(DefaultWeighting(settings_.preset));
  Vector q = WeighQuery(query, options, [&](const auto& terms) { return Weigh(terms, weighting); });
  for (auto& [term, weight] : q) weight = IsOfSets(options.measure) ? 1 : weight;
  const std::map<std::string, double> named = NamedBy(query, options);
  const auto square = [](const Vector& vector) {
    double sum = 0;
    for (const auto& [term, weight] : vector) sum += weight * weight;
    return sum;
  };
  const double qq = square(q);
  std::vector<Hit> hits;
  for (const auto& [id, document] : documents_) {
    const Vector& d = Stored(id, weighting);
    if (q.empty() || d.empty() || named.contains(id) || (admit && !admit(document))) {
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

double Model::Cosine(const std::string& a, const std::string& b,
                     std::optional<Weighting> weighting) const {
  const Weighting chosen = weighting.value_or(DefaultWeighting(settings_.preset));
  const Vector& x = Stored(a, chosen);
  const Vector& y = Stored(b, chosen);
  return x.empty() || y.empty() ? 0 : Dot(x, y) / std::sqrt(Dot(x, x) * Dot(y, y));
}

bool Model::Share(const Document& a, const Document& b, const std::string& key) {
  const std::vector<std::string> ours = ValuesOf(a, key);
  return std::ranges::find_first_of(ours, ValuesOf(b, key)) != ours.end();
}

double Model::AgeFactor(const Document& document, const SearchOptions& options) const {
  if (!options.recent) return 1;
  std::vector<std::string> days = ValuesOf(document, options.recent->key);
  if (days.empty()) {
    const auto [oldest, is_new] = oldest_.try_emplace(options.recent->key, "9999-01-01");
    for (auto other = documents_.begin(); is_new && other != documents_.end(); ++other) {
      for (const std::string& day : ValuesOf(other->second, oldest->first))
        oldest->second = std::min(oldest->second, day);
    }
    days = {oldest->second};
  }
  absl::CivilDay day;
  if (!absl::ParseCivilTime(days[0], &day)) throw std::runtime_error("no date");
  const double age = std::max<double>(
      0, options.now.value().time_since_epoch().count() - 86400e6 * (day - absl::CivilDay(1970)));
  return options.recent->half.count() / (options.recent->half.count() + age);
}

Model::Vector Model::Expanded(const Query& query, const SearchOptions& options,
                              std::span<const Hit> best) const {
  const auto weigh = [&](const std::vector<std::string>& terms) {
    Vector vector = LogCounts(terms);
    for (auto& [term, weight] : vector) weight *= std::pow(IdfOf(term), 1.5);
    return Unit(vector);
  };
  Vector sum = Unit(WeighQuery(query, options, weigh));
  double total = 0;
  for (const Hit& hit : best) total += hit.score;
  for (const Hit& hit : best) {
    for (const auto& [term, weight] : weigh(tokens_.at(hit.id)))
      sum[term] += hit.score / total * weight;
  }
  return Unit(sum);
}

std::vector<Hit> Model::Choose(const Query& query, const SearchOptions& options,
                               const Admit& admit) const {
  const std::map<std::string, double> named = NamedBy(query, options);
  const auto may_be_hit = [&](const Document& document) {
    const auto shares = [&](const std::string& key) {
      return (query.record && Share(*query.record, document, key)) ||
             std::ranges::any_of(named, [&](const auto& one) {
               return one.second > 0 && Share(documents_.at(one.first), document, key);
             });
    };
    return std::ranges::all_of(options.same, shares) && !named.contains(document.id) &&
           (!admit || admit(document));
  };
  SearchOptions all = options;
  all.k = documents_.size();
  std::vector<Hit> ranking = Search(query, all, may_be_hit);
  std::map<std::string, Hit> plain;
  for (Hit& hit : ranking) {
    if (options.recent) hit.similarity = hit.score;
    hit.score *= AgeFactor(documents_.at(hit.id), options);
    plain[hit.id] = hit;
  }
  if (options.recent) SortByScore(ranking);

  std::vector<Hit> hits;
  const auto fill = [&](size_t size) {
    for (const Hit& found : ranking) {
      const auto is_copy = [&](const std::string& id) {
        return id == found.id || (options.distinct && Cosine(id, found.id, options.weighting) >=
                                                          *options.distinct - kTie);
      };
      if (hits.size() == size) break;
      if (std::ranges::any_of(hits, is_copy, &Hit::id) ||
          std::ranges::any_of(named, [&](const auto& one) { return is_copy(one.first); }))
        continue;
      hits.push_back(plain.contains(found.id)
                         ? plain[found.id]
                         : Hit{.id = found.id,
                               .similarity = options.recent ? std::optional(0.0) : std::nullopt});
    }
  };
  const size_t wanted = options.offset + options.k;
  fill(options.expand ? std::min<size_t>(3, wanted) : wanted);
  if (options.expand && !hits.empty()) {
    const Vector expanded = Expanded(query, options, hits);
    std::vector<Hit> first = std::exchange(ranking, {});
    for (const auto& [id, document] : documents_) {
      if (!may_be_hit(document) || (options.min_score > 0 && !plain.contains(id))) continue;
      const double score = Dot(expanded, Unit(LogCounts(tokens_.at(id))));
      if (score > 0) ranking.push_back({id, score * AgeFactor(document, options)});
    }
    SortByScore(ranking);
    ranking.append_range(first);
    fill(wanted);
  }
  hits.erase(hits.begin(), hits.begin() + std::min<ptrdiff_t>(options.offset, hits.size()));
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
