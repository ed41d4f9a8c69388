#ifndef DOCSIM_TESTS_SUPPORT_MODEL_H_
#define DOCSIM_TESTS_SUPPORT_MODEL_H_

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "docsim/document.h"
#include "docsim/query.h"
#include "docsim/settings.h"

namespace docsim::testing {

// The definitions of docs/scores.md, computed afresh and with no cleverness.
class Model {
 public:
  using Vector = std::map<std::string, double>;
  using Admit = std::function<bool(const Document&)>;

  Model(const std::map<std::string, Document>& documents, Settings settings);

  // `options.where` is ignored; `admit` stands for it.
  std::vector<Hit> Search(const Query& query, const SearchOptions& options,
                          const Admit& admit = nullptr) const;

  // The same with the options that choose hits, as docs/choosing.md defines them. It knows lists of
  // plain items, and dates such as 2026-01-31.
  std::vector<Hit> Choose(const Query& query, const SearchOptions& options,
                          const Admit& admit = nullptr) const;

  double Cosine(const std::string& a, const std::string& b,
                std::optional<Weighting> weighting) const;
  static bool Share(const Document& a, const Document& b, const std::string& key);

  // Unknown words count.
  Vector Weigh(const std::string& text, Weighting weighting) const;

  size_t terms() const { return frequencies_.size(); }

 private:
  using Weigher = std::function<Vector(const std::vector<std::string>& terms)>;
  static std::map<std::string, double> NamedBy(const Query& query, const SearchOptions& options);
  Vector WeighQuery(const Query& query, const SearchOptions& options, const Weigher& weigh) const;
  Vector Expanded(const Query& query, const SearchOptions& options,
                  std::span<const Hit> best) const;
  double IdfOf(const std::string& term) const;
  double AgeFactor(const Document& document, const SearchOptions& options) const;
  Vector Weigh(const std::vector<std::string>& terms, Weighting weighting) const;
  const Vector& Stored(const std::string& id, Weighting weighting) const;

  std::map<std::string, Document> documents_;
  Settings settings_;
  std::map<std::string, std::vector<std::string>> tokens_;
  std::map<std::string, size_t> frequencies_;
  mutable std::map<Weighting, std::map<std::string, Vector>> weighed_;
  mutable std::map<std::string, std::string> oldest_;  // by key
};

double Dot(const Model::Vector& a, const Model::Vector& b);

// Empty if the hits have the same ids in the same order, and scores within 1e-9.
std::string Difference(const std::vector<Hit>& actual, const std::vector<Hit>& expected);

// Every measure with every weighting that it takes.
std::vector<SearchOptions> AllScorings();

}  // namespace docsim::testing

#endif  // DOCSIM_TESTS_SUPPORT_MODEL_H_
