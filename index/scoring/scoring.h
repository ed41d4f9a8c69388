#ifndef DOCSIM_INDEX_SCORING_SCORING_H_
#define DOCSIM_INDEX_SCORING_SCORING_H_

#include <optional>

#include "docsim/settings.h"
#include "index/scoring/similarity.h"
#include "index/scoring/weighting.h"

namespace docsim {

// A measure, and the weighting that it runs on.
class Scoring {
 public:
  // The default weighting is the preset's. A measure of sets takes none but the binary one.
  Scoring(Measure measure, std::optional<Weighting> weighting, Preset preset)
      : similarity_(&Similarity::Of(measure)),
        weights_(&TermWeights::Of(
            similarity_->info().compares_sets ? Weighting::kBinary : weighting, preset)) {}

  Scoring(const Similarity& similarity, const TermWeights& weights)
      : similarity_(&similarity), weights_(&weights) {}

  const Similarity& similarity() const { return *similarity_; }
  const MeasureInfo& measure() const { return similarity_->info(); }
  const TermWeights& weights() const { return *weights_; }

  bool ties_strangers() const { return similarity_->TiesStrangers(weights_->is_scaled()); }

  // Similarity::LeastBound under this weighting. A stored document as the query has a norm of 1.
  float LeastBound(double value, double query_norm = 1) const {
    return similarity_->LeastBound(value, weights_->is_scaled(), query_norm);
  }

 private:
  const Similarity* similarity_;
  const TermWeights* weights_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_SCORING_H_
