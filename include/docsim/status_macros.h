#ifndef DOCSIM_STATUS_MACROS_H_
#define DOCSIM_STATUS_MACROS_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"

// Early returns for absl::Status. No other public header includes this one.

#define RETURN_IF_ERROR(expression)                                       \
  do {                                                                    \
    if (absl::Status docsim_status = (expression); !docsim_status.ok()) { \
      return docsim_status;                                               \
    }                                                                     \
  } while (false)

#define DOCSIM_JOIN_TOKENS(a, b) a##b
#define DOCSIM_JOIN(a, b) DOCSIM_JOIN_TOKENS(a, b)

// NOLINTBEGIN(bugprone-macro-parentheses): `target` may be a declaration.
#define DOCSIM_ASSIGN_OR_RETURN(result, target, ...)   \
  auto result = (__VA_ARGS__);                         \
  if (!result.ok()) return std::move(result).status(); \
  target = *std::move(result)
// NOLINTEND(bugprone-macro-parentheses)

#define ASSIGN_OR_RETURN(target, ...) \
  DOCSIM_ASSIGN_OR_RETURN(DOCSIM_JOIN(docsim_result_, __LINE__), target, __VA_ARGS__)

#endif  // DOCSIM_STATUS_MACROS_H_
