#ifndef DOCSIM_SERVICE_PARSE_JSON_H_
#define DOCSIM_SERVICE_PARSE_JSON_H_

#include <simdjson.h>

#include <new>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/message.h"

namespace docsim::service {

// The result lasts until the parser's next use.
inline absl::StatusOr<simdjson::dom::element> ParseJson(std::string_view json,
                                                        simdjson::dom::parser& parser) {
  simdjson::dom::element value;
  const simdjson::error_code error = parser.parse(json.data(), json.size()).get(value);
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error != simdjson::SUCCESS)
    return BadArgument("the request is not valid JSON: ", simdjson::error_message(error));
  return value;
}

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_PARSE_JSON_H_
