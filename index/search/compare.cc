#include <array>
#include <map>

#include "docsim/query.h"
#include "docsim/searcher.h"
#include "index/search/scoring.h"
#include "index/search/view_reader.h"
#include "index/text/analyzer.h"
#include "index/text/utf8.h"

namespace docsim {
namespace {

struct TermPair {
  std::array<uint32_t, 2> counts{};
  double idf = 1;
};

template <typename Key>
Comparison CompareCounts(const std::map<Key, TermPair>& terms, std::optional<Weighting> weighting,
                         Preset preset) {
  const auto measure_by = [&](Measure measure) {
    const Scoring scoring = Scoring::Of(measure, weighting, preset);
    const CountWeight& count_weight = CountWeight::Of(scoring.weighting);
    double dot = 0;
    std::array<double, 2> squares{};
    for (const auto& [term, pair] : terms) {
      const double idf = UsesIdf(scoring.weighting) ? pair.idf : 1;
      const double a = count_weight(pair.counts[0]) * idf;
      const double b = count_weight(pair.counts[1]) * idf;
      dot += a * b;
      squares = {squares[0] + a * a, squares[1] + b * b};
    }
    return scoring.Shown(scoring.Value(dot, squares[0], 1, squares[1]));
  };
  return {measure_by(Measure::kCosine), measure_by(Measure::kEuclidean),
          measure_by(Measure::kJaccard)};
}

}  // namespace

absl::StatusOr<Comparison> Compare(std::string_view a, std::string_view b, const Settings& settings,
                                   std::optional<Weighting> weighting) {
  ASSIGN_OR_RETURN(Analyzer analyzer, Analyzer::Create(settings));
  std::map<std::string, TermPair> terms;
  for (const size_t side : {0, 1}) {
    const std::string_view text = side == 0 ? a : b;
    if (text.size() > kMaxDocumentBytes) return absl::InvalidArgumentError("a text is too long");
    if (!IsUtf8(text)) return absl::InvalidArgumentError("a text is not valid UTF-8");
    analyzer.ForEachTerm(text,
                         [&](std::string_view term) { ++terms[std::string(term)].counts[side]; });
  }
  for (auto& [term, pair] : terms) pair.idf = Idf(2, (pair.counts[0] > 0) + (pair.counts[1] > 0));
  return CompareCounts(terms, weighting, settings.preset);
}

absl::StatusOr<Comparison> Searcher::Compare(std::string_view id_a, std::string_view id_b,
                                             std::optional<Weighting> weighting) const {
  ViewReader reader(*view_);
  std::map<TermId, TermPair> terms;
  for (const size_t side : {0, 1}) {
    ASSIGN_OR_RETURN(const DocRef document, view_->Locate(side == 0 ? id_a : id_b));
    const SparseVector vector = reader.Vector(document);
    for (size_t i = 0; i < vector.size(); ++i)
      terms[vector.terms[i]].counts[side] = vector.counts[i];
  }
  for (auto& [term, pair] : terms) pair.idf = view_->idf().Get(term, reader.status());
  RETURN_IF_ERROR(reader.status());
  return CompareCounts(terms, weighting, settings().preset);
}

}  // namespace docsim
