#ifndef DOCSIM_SERVICE_REQUEST_BATCH_H_
#define DOCSIM_SERVICE_REQUEST_BATCH_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "service/request.h"

namespace docsim::service {

// Turns requests into replies, each a line of JSON. Those that wait together run on several
// threads.
class RequestBatch {
 public:
  // The `scope` of the defaults binds every request. They must outlive the batch.
  RequestBatch(const SearchOptions& defaults, int threads) : parser_(defaults), threads_(threads) {}

  void Add(std::string_view request);
  // In place of a request that could not be received.
  void AddRefusal(absl::Status error) { entries_.push_back({std::move(error)}); }

  size_t size() const { return entries_.size(); }

  // Appends a reply for each to `out`, in order, and empties the batch. `drain` may take from `out`
  // between replies, and only its errors are returned. Without a searcher, each request gets that
  // error.
  absl::Status Answer(const absl::StatusOr<Searcher>& searcher, std::string& out,
                      absl::FunctionRef<absl::Status()> drain);

 private:
  struct Entry {
    absl::Status fault;  // OK if it is in `requests_`
    std::optional<std::string> id;
  };

  RequestParser parser_;
  int threads_;
  std::vector<Entry> entries_;
  std::vector<Searcher::Request> requests_;
};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_REQUEST_BATCH_H_
