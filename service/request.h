#ifndef DOCSIM_SERVICE_REQUEST_H_
#define DOCSIM_SERVICE_REQUEST_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/message.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "service/option.h"

namespace docsim::service {

inline constexpr char kRequestId[] = "request_id";

struct ParsedRequest {
  absl::StatusOr<Searcher::Request> search;
  std::optional<std::string> id;  // "request_id", as JSON
};

// As a request has it: "min_score". One that no request takes is a flag of the command.
std::string AsRequestKey(const OptionName& option);

// Without the white space and the byte-order mark before it.
std::string_view StartOfRequest(std::string_view line);

// What requests ask for, and how much they may.
struct RequestRules {
  enum class Kind { kQuery, kClassify };

  Kind kind = Kind::kQuery;
  size_t most_hits = SIZE_MAX;  // k and offset together
};

// The keys of a request of this kind, beside kRequestId.
std::vector<Option> RequestOptions(RequestRules::Kind kind);

// Reads requests: a JSON object of those options, or else a text.
class RequestParser {
 public:
  // `defaults` must outlive the parser.
  explicit RequestParser(const SearchOptions& defaults, RequestRules rules = {});
  ~RequestParser();

  ParsedRequest Parse(std::string_view line);

  // From a JSON array of at most `most` objects or texts.
  absl::StatusOr<std::vector<ParsedRequest>> ParseArray(std::string_view json, size_t most);

 private:
  struct Json;  // keeps simdjson's large header out of this one

  const SearchOptions& defaults_;
  RequestRules rules_;
  std::unique_ptr<Json> json_;
};

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_REQUEST_H_
