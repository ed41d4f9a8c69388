#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/scoring/idf.h"
#include "index/scoring/scoring.h"
#include "index/scoring/similarity.h"
#include "index/search/context.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/text/analyzer.h"
#include "index/text/term_vector.h"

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
    const Scoring scoring(measure, weighting, preset);
    Products products{.is_scaled = scoring.weights().is_scaled()};
    for (const auto& [term, pair] : terms) {
      const double idf = scoring.weights().uses_idf() ? pair.idf : 1;
      const double a = scoring.weights().OfCount(pair.counts[0]) * idf;
      const double b = scoring.weights().OfCount(pair.counts[1]) * idf;
      products.dot += a * b;
      products.query_square += a * a;
      products.document_square += b * b;
    }
    return scoring.similarity().Shown(scoring.similarity().Value(products));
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
  const Snapshot& snapshot = context_->snapshot();
  SnapshotReader reader(snapshot);
  std::map<TermId, TermPair> terms;
  for (const size_t side : {0, 1}) {
    ASSIGN_OR_RETURN(const DocRef document, snapshot.Locate(side == 0 ? id_a : id_b));
    ASSIGN_OR_RETURN(const SparseVector vector, reader.Vector(document));
    RETURN_IF_ERROR(snapshot.idf().Load(vector.terms));
    for (size_t i = 0; i < vector.size(); ++i)
      terms[vector.terms[i]].counts[side] = vector.counts[i];
  }
  for (auto& [term, pair] : terms) pair.idf = snapshot.idf().Get(term);
  return CompareCounts(terms, weighting, settings().preset);
}

}  // namespace docsim
