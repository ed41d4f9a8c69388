#ifndef DOCSIM_INDEX_SCAN_SCANNER_H_
#define DOCSIM_INDEX_SCAN_SCANNER_H_

#include <array>
#include <cstdint>
#include <vector>

#include "absl/status/status.h"
#include "base/zeroed_array.h"
#include "index/format/doc_set.h"
#include "index/scan/kernel.h"
#include "index/scan/plan.h"
#include "index/snapshot/posting_cache.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

// Runs the kernel over one segment at a time, and holds the bounds until the next scan.
class Scanner {
 public:
  // Documents from `end` on, rounded up to a whole chunk, get no bound.
  absl::Status Scan(const ScanPlan& plan, SnapshotReader& reader, uint32_t segment,
                    const DocSet& eligible, uint32_t end, const Aging& aging);

  // In place of a scan, for so few documents that it is quicker to score them all.
  void ListAll(const DocSet& eligible);

  // As in kernel.h. The candidates last until the next call.
  float GuessThreshold(size_t count);
  std::vector<Candidate>& Between(float low, float high);
  std::vector<Candidate>& AboveThresholds(const float* thresholds, uint32_t end);

 private:
  void Clear();
  size_t AddLists(const ScanPlan& plan, uint32_t end);  // returns their postings
  void PairPlanes(const ScanPlan& plan);
  float Quantize();

  ZeroedArray<float> bounds_;
  ZeroedArray<float> maxima_;
  uint32_t chunks_ = 0;            // that have bounds
  std::vector<Candidate> listed_;  // or, after a scan that made none, all that can qualify
  std::vector<Postings> postings_;
  std::vector<std::array<float, 16>> tables_;
  std::vector<PlanePair> pairs_;
  std::vector<Candidate> candidates_;
  std::vector<float> scratch_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SCAN_SCANNER_H_
