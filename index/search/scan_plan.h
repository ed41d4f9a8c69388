#ifndef DOCSIM_INDEX_SEARCH_SCAN_PLAN_H_
#define DOCSIM_INDEX_SEARCH_SCAN_PLAN_H_

#include <vector>

#include "index/search/commit_view.h"
#include "index/search/kernel.h"
#include "index/search/scoring.h"

namespace docsim {

// A document with at least this value has at least this key. The query matters only through its
// length, which is 1 for every stored document; so a key also bounds the pair seen the other way.
float KeyFloor(Scoring scoring, double query_length, double value);

// What the kernel computes for one query, so that each document's key bounds its value.
struct ScanPlan {
  // A high `least_value` lets the plan leave out the query's most frequent terms.
  void Make(const QueryVector& query, Scoring scoring, double least_value, const CommitView& view,
            absl::Status& error);

  float KeyFloor(double value) const { return docsim::KeyFloor(scoring, query_length, value); }

  Scoring scoring;
  double query_length = 1;
  std::optional<float> selective_floor;  // the least key, if a prefix filter makes it a high one
  std::vector<TermId> terms;
  std::vector<double> weights;  // for one count weight of a document
  LengthColumn column = LengthColumn::kInverseLogTfidf;
  KeyPass pass;  // the members that are the same for every segment
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SCAN_PLAN_H_
