#include "cli/server/exchange.h"

#include <exception>
#include <new>

#include "docsim/message.h"
#include "service/json_line.h"

namespace docsim::cli {

int HttpStatusOf(const absl::Status& outcome) {
  using enum absl::StatusCode;
  switch (outcome.code()) {
    case kOk:
      return 200;
    case kInvalidArgument:
      return 400;
    case kUnauthenticated:
      return 401;
    case kPermissionDenied:
      return 403;
    case kNotFound:
      return 404;
    case kAlreadyExists:
    case kFailedPrecondition:
    case kAborted:
      return 409;
    case kResourceExhausted:
      return 413;
    case kUnavailable:
    case kCancelled:
      return 503;
    default:
      return 500;
  }
}

HttpReply ErrorReply(const absl::Status& error, std::optional<int> status) {
  HttpReply reply{status.value_or(HttpStatusOf(error))};
  service::JsonLine(reply.body).Error(error, AsPlainName);
  if (reply.status == 401) reply.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (reply.status == 503) reply.headers.emplace_back("Retry-After", "1");
  return reply;
}

absl::Status Catching(absl::FunctionRef<absl::Status()> work) {
  try {
    return work();
  } catch (const std::bad_alloc&) {
    return absl::UnavailableError("the server is out of memory");
  } catch (const std::exception& error) {
    return absl::InternalError(error.what());
  }
}

}  // namespace docsim::cli
