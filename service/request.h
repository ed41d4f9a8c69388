#ifndef DOCSIM_SERVICE_REQUEST_H_
#define DOCSIM_SERVICE_REQUEST_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"

namespace docsim::service {

inline constexpr char kRequestId[] = "request_id";

struct ParsedRequest {
  absl::StatusOr<Searcher::Request> search;
  std::optional<std::string> id;  // "request_id", as JSON
};

// As a request has it: "min_score". One that no request takes is a flag of the command.
std::string AsRequestKey(const OptionName& option);

// Reads requests: a JSON object of kQueryOptions and kSearchOptions, or else a text.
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

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_REQUEST_H_
