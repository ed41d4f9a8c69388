#ifndef DOCSIM_PYTHON_NATIVE_HIT_TABLE_H_
#define DOCSIM_PYTHON_NATIVE_HIT_TABLE_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "docsim/query.h"
#include "docsim/searcher.h"
#include "python/native/calls.h"
#include "python/native/convert.h"
#include "python/native/hits.h"
#include "service/replies.h"

namespace docsim::python {

// Rows of hits, compressed: a hit takes 12 bytes, and what describes its document is kept once.
class HitTable {
 public:
  HitTable(const Searcher& searcher, SearchOptions options)
      : name_keys_(NameKeysOf(searcher)), options_(std::move(options)) {}

  // Documents are numbered as they are first met.
  uint32_t NumberOf(const std::string& id) {
    return numbers_.try_emplace(id, numbers_.size()).first->second;
  }

  void AddRow(std::span<const Hit> hits) {
    for (const Hit& hit : hits) {
      targets_.push_back(NumberOf(hit.id));
      scores_.push_back(hit.score);
      documents_.try_emplace(targets_.back(), hit);
      if (hit.similarity) similarities_.push_back(*hit.similarity);
      if (options_.explain) explanations_.emplace_back(hit.terms, hit.reasons);
    }
    starts_.push_back(std::ssize(targets_));
  }

  // A docsim._hit_table.HitTable. Needs the GIL.
  py::object ToPython() const {
    const py::dict documents;
    for (const auto& [number, hit] : documents_) documents[py::int_(number)] = HitMaker::One(hit);
    py::list explanations;
    for (const auto& [terms, reasons] : explanations_)
      explanations.append(
          py::make_tuple(HitMaker::Terms(terms), HitMaker::ReasonsOf(reasons.get())));
    return py::module_::import("docsim._hit_table")
        .attr("HitTable")(ToBytes(starts_), ToBytes(targets_), ToBytes(scores_),
                          ToBytes(similarities_), documents, explanations, options_.offset,
                          service::ScoreName(options_.measure),
                          HitMaker(options_, name_keys_).Asked(scores_.empty()));
  }

 private:
  std::vector<std::string> name_keys_;
  SearchOptions options_;
  std::unordered_map<std::string, uint32_t> numbers_;
  std::vector<int64_t> starts_ = {0};
  std::vector<uint32_t> targets_;
  std::vector<double> scores_;
  std::vector<double> similarities_;
  std::vector<std::pair<std::vector<SharedTerm>, std::shared_ptr<const Reasons>>> explanations_;
  std::unordered_map<uint32_t, Hit> documents_;
};

}  // namespace docsim::python

#endif  // DOCSIM_PYTHON_NATIVE_HIT_TABLE_H_
