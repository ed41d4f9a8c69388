#ifndef DOCSIM_CLI_SESSION_REQUEST_H_
#define DOCSIM_CLI_SESSION_REQUEST_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/searcher.h"

namespace docsim::cli {

struct ParsedRequest {
  absl::StatusOr<Searcher::Request> search;
  std::optional<std::string> id;  // "request_id", as JSON
};

// Reads the request lines of a pipe session: a JSON object whose keys are the flags of `query`, or
// else a text.
class RequestParser {
 public:
  // `defaults` must outlive the parser.
  explicit RequestParser(const SearchOptions& defaults);
  ~RequestParser();

  ParsedRequest Parse(std::string_view line);

 private:
  struct Json;  // keeps simdjson's large header out of this one

  const SearchOptions& defaults_;
  std::unique_ptr<Json> json_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SESSION_REQUEST_H_
