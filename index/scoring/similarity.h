#ifndef DOCSIM_INDEX_SCORING_SIMILARITY_H_
#define DOCSIM_INDEX_SCORING_SIMILARITY_H_

#include <array>
#include <string>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "docsim/record.h"
#include "docsim/settings.h"
#include "index/scoring/bound.h"

namespace docsim {

// All that a measure may know of a query and a document. The weights are not scaled.
struct Products {
  bool is_scaled = false;  // whether the weighting scales vectors to a norm of 1
  double dot = 0;
  double query_square = 0;
  double document_square = 0;
  double query_norm = 1;   // once scaled: below 1 for the mean of several documents
  double query_parts = 1;  // unscaled, the weights are whole numbers over this; 0 if not
};

// The rules of one Measure. Inside the library each gives a "value", of which more is better. The
// defaults are those of a score from 0 to 1.
class Similarity {
 public:
  explicit Similarity(MeasureInfo info) : info_(info) {}

  static const Similarity& Of(Measure measure);

  const MeasureInfo& info() const { return info_; }

  // The exact value, by RoundValue. If the measure is symmetric, so are the bits.
  virtual double Value(const Products& products) const = 0;

  // The explanation: a shared term contributes the product of its weights over this.
  virtual double Divisor(const Products& products) const = 0;

  // The bound: no document of some value or more gets less from this formula than LeastBound gives
  // for that value. That depends on the query only through its norm, so `neighbors` may test a
  // bound against the other document's threshold.
  virtual BoundFormula Bound(const BoundInput& input) const = 0;
  virtual float LeastBound(double value, bool is_scaled, double query_norm) const;

  // How much of the query's square the scan may leave out. A hit must then hold a scanned term.
  virtual double Prunable(double /*query_square*/, double /*least_value*/) const { return 0; }

  // Whether the *strangers*, which share no term with the query, may be hits, all of one value.
  // LeastBound then leaves them out, and they are taken in the order of their ids.
  virtual bool TiesStrangers(bool /*is_scaled*/) const { return false; }

  // The cosine, under the same weights, that two documents of this value have at least; 0 if none.
  virtual double LeastCosine(double /*value*/) const { return 0; }

  // The least value of a hit. InvalidArgument for a limit that is out of range, or of the wrong
  // kind.
  virtual absl::StatusOr<double> LeastValue(const SearchOptions& options) const;

  // What users see, and what a neighbour's vote for a label weighs.
  virtual double Shown(double value) const { return value; }
  virtual double Vote(double value) const { return value; }

 protected:
  // Trivial, so that a thread may go on searching while the process exits.
  ~Similarity() = default;

  // Covers RoundValue.
  static constexpr double kValueSlack = 1e-11;

  // To 12 decimals, so that the order of a sum does not break a tie.
  static double RoundValue(double value);

 private:
  MeasureInfo info_;
};

// Each is in the file of its name, in measures/.
const Similarity& Cosine();
const Similarity& Jaccard();
const Similarity& Euclidean();
const Similarity& Containment();

inline constexpr std::array kSimilarities = {Cosine, Jaccard, Euclidean, Containment};

// The names of the measures for which `holds`, as in "cosine or jaccard".
std::string NamesOfMeasures(bool (*holds)(const MeasureInfo&));

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCORING_SIMILARITY_H_
