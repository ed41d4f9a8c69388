#ifndef DOCSIM_INDEX_SEARCH_SCANNER_H_
#define DOCSIM_INDEX_SEARCH_SCANNER_H_

#include <span>
#include <vector>

#include "index/base/zeroed_array.h"
#include "index/search/kernel.h"
#include "index/search/scan_plan.h"
#include "index/search/view_reader.h"

namespace docsim {

// Runs the kernel over one segment at a time, and holds the keys until the next scan.
class Scanner {
 public:
  // Documents from `end` on, rounded up to a whole chunk, get no key.
  void Scan(const ScanPlan& plan, ViewReader& reader, uint32_t segment, const DocSet& eligible,
            uint32_t end);

  // As in kernel.h. The candidates last until the next call.
  float GuessFloor(size_t count);
  std::vector<Candidate>& Between(float low, float high);
  std::vector<Candidate>& AboveFloors(const float* floors, uint32_t end);

 private:
  size_t AddLists(const ScanPlan& plan, uint32_t end);  // returns their postings
  void PairPlanes(const ScanPlan& plan);
  float Quantize();

  ZeroedArray<float> keys_;
  ZeroedArray<float> maxima_;
  uint32_t chunks_ = 0;            // that have keys
  std::vector<Candidate> listed_;  // or, after a scan that made none, all that can qualify
  std::vector<Postings> postings_;
  std::vector<std::array<float, 16>> tables_;
  std::vector<PlanePair> pairs_;
  std::vector<Candidate> candidates_;
  std::vector<float> scratch_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_SCANNER_H_
