#ifndef DOCSIM_SERVICE_BODIES_H_
#define DOCSIM_SERVICE_BODIES_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/query.h"
#include "docsim/writer.h"

namespace docsim::service {

// InvalidArgument unless it is UTF-8. Text in UTF-16 can pass for that, but for its zero bytes.
absl::Status CheckIsText(std::string_view body);

// From {"set": {KEY: VALUE}, "unset": [KEY]}, in which null unsets too. It names no documents.
absl::StatusOr<Update> ParseUpdate(std::string_view json);

// {"text", "terms"}, with the terms as a hit has them.
struct Marking {
  std::string text;
  std::vector<SharedTerm> terms;
};
absl::StatusOr<Marking> ParseMarking(std::string_view json);

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_BODIES_H_
