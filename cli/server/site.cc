#include "cli/server/site.h"

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "absl/strings/str_join.h"
#include "cli/server/target.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "service/bodies.h"

namespace docsim::cli {
namespace {

std::string_view PathOf(const HttpRequest& request) {
  return std::string_view(request.target).substr(0, request.target.find('?'));
}

// The rest of the path, slashes and all, stands for a placeholder.
bool IsAt(const Route& route, std::string_view path) {
  const size_t brace = route.path.find('{');
  return brace == std::string_view::npos
             ? path == route.path
             : path.size() > brace && path.starts_with(route.path.substr(0, brace));
}

const Route* RouteOf(const HttpRequest& request) {
  const auto found = std::ranges::find_if(AllRoutes(), [&](const Route& route) {
    return route.method == request.method && IsAt(route, PathOf(request));
  });
  return found != AllRoutes().end() ? &*found : nullptr;
}

HttpReply NoRoute(const HttpRequest& request) {
  std::vector<std::string> methods;
  for (const Route& route : AllRoutes()) {
    if (IsAt(route, PathOf(request))) methods.emplace_back(route.method);
  }
  if (methods.empty())
    return ErrorReply(absl::NotFoundError("there is no such route. /openapi.json lists them"));
  HttpReply reply =
      ErrorReply(BadArgument("this route takes ", absl::StrJoin(methods, " or ")), 405);
  reply.headers.emplace_back("Allow", absl::StrJoin(methods, ", "));
  return reply;
}

}  // namespace

std::optional<HttpReply> Site::Screen(const HttpRequest& head) const {
  absl::Status status = guard_.CheckHostAndOrigin(head);
  if (!status.ok()) return ErrorReply(status);
  const Route* const route = RouteOf(head);
  if (route == nullptr) return NoRoute(head);
  if (route->needs != Route::Needs::kNothing) status = guard_.CheckRight(head);
  if (status.ok() && route->needs == Route::Needs::kWriting && served_.committer == nullptr)
    status = absl::PermissionDeniedError("this server only reads. Start it with --write");
  return status.ok() ? std::nullopt : std::optional(ErrorReply(status));
}

Answer Site::Dispatch(HttpRequest request, Client client) const {
  const Route& route = *RouteOf(request);
  const std::string_view path = PathOf(request);
  const std::string_view query =
      std::string_view(request.target).substr(std::min(path.size() + 1, request.target.size()));
  ASSIGN_OR_RETURN(std::string name,
                   Unescaped(path.substr(std::min(route.path.find('{'), path.size()))));
  // A link to the page may have gained parameters on its way.
  ASSIGN_OR_RETURN(
      service::GivenOptions parameters,
      ReadParameters(route.needs == Route::Needs::kNothing ? "" : query, route.parameters));
  RETURN_IF_ERROR(service::CheckIsText(request.body));
  Call call{served_, std::move(request), std::move(name), std::move(parameters), std::move(client)};
  return route.answer(call);
}

std::optional<HttpReply> Site::Handle(HttpRequest request, Client client) {
  Answer answer = Dispatch(std::move(request), std::move(client));
  if (!answer.ok()) return ErrorReply(answer.status());
  std::optional<HttpReply> reply = *std::move(answer);
  if (reply && reply->body.size() > kMostReplyBytes) return ErrorReply(ReplyIsTooLarge());
  return reply;
}

void Site::Stop() {
  served_.jobs->Stop();
  if (served_.committer != nullptr) served_.committer->Hurry();
}

}  // namespace docsim::cli
