#ifndef DOCSIM_SERVICE_REQUEST_BATCH_H_
#define DOCSIM_SERVICE_REQUEST_BATCH_H_

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "service/request.h"

namespace docsim::service {

// Turns requests into replies, each a line of JSON. Those that wait together run on several
// threads.
class RequestBatch {
 public:
  // The `scope` of the defaults binds every request. They must outlive the batch.
  RequestBatch(const SearchOptions& defaults, int threads, RequestRules rules = {})
      : parser_(defaults, rules), threads_(threads), kind_(rules.kind) {}

  void Add(std::string_view request) { Add(parser_.Parse(request)); }
  // As RequestParser::ParseArray. After an error it has added none.
  absl::Status AddArray(std::string_view json, size_t most);
  // In place of a request that could not be received.
  void AddRefusal(absl::Status error) { entries_.push_back({std::move(error)}); }

  size_t size() const { return entries_.size(); }

  // Appends a reply for each to `out`, in order, and empties the batch. `drain` gets the outcome of
  // each and may take from `out`; only its errors are returned. Without a searcher, each request
  // gets that error.
  using Drain = absl::FunctionRef<absl::Status(const absl::Status& outcome)>;
  absl::Status Answer(const absl::StatusOr<Searcher>& searcher, std::string& out, Drain drain);

 private:
  struct Entry {
    absl::Status fault;  // OK if it is in `requests_`
    std::optional<std::string> id;
  };

  using Reply =
      absl::FunctionRef<absl::Status(size_t request, const absl::StatusOr<Classification>&)>;

  void Add(ParsedRequest parsed);
  absl::Status AnswerEach(const absl::StatusOr<Searcher>& searcher, Reply reply) const;

  RequestParser parser_;
  int threads_;
  RequestRules::Kind kind_;
  std::vector<Entry> entries_;
  std::vector<Searcher::Request> requests_;
};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_REQUEST_BATCH_H_
