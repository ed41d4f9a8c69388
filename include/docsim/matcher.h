#ifndef DOCSIM_MATCHER_H_
#define DOCSIM_MATCHER_H_

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/work.h"

namespace docsim {

struct MatchOptions {
  SearchOptions search;
  // Whether each record and each document is used once. Pairs are then taken from all records' k
  // hits, best first; ties go to the earlier record, then to the first id. All records and hits are
  // held until Finish; a record's text only if `search.fields` names it. It takes no offset.
  bool one_to_one = false;
  int threads = 0;
};

// Gathers records as queries, until there are enough to keep every core busy.
class RecordBatch {
 public:
  void Add(Document record);
  bool is_full() const;
  std::vector<Query> Take();  // and starts anew

 private:
  std::vector<Query> queries_;
  size_t bytes_ = 0;
};

// Finds the hits of any number of records, a batch at a time on every core. It stores nothing.
class Matcher {
 public:
  // Gets each record in order, during Add or Finish. Its first error is theirs.
  using Visit = std::function<absl::Status(const Document& record, std::span<const Hit> hits)>;

  Matcher(Searcher searcher, MatchOptions options, Visit visit);

  // Either may search, and tell `progress` of all records so far.
  using Progress = decltype(Work::progress);
  absl::Status Add(Document record, const Progress& progress = nullptr);
  absl::Status Finish(const Progress& progress = nullptr);

  // About the records so far.
  std::optional<Message> Advice() const { return missing_.Advice(); }

 private:
  struct Held {
    Document record;
    std::vector<Hit> hits;
  };

  absl::Status SearchBatch(const Progress& progress);
  void PairOff();

  Searcher searcher_;
  MatchOptions options_;
  Visit visit_;
  RecordBatch batch_;
  uint64_t searched_ = 0;
  MissingValues missing_{options_.search};
  std::deque<Held> held_;
};

}  // namespace docsim

#endif  // DOCSIM_MATCHER_H_
