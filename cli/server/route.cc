#include "cli/server/route.h"

#include <algorithm>
#include <iterator>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"

namespace docsim::cli {

const std::vector<Route>& AllRoutes() {
  static const std::vector<Route> routes = [] {
    std::vector<Route> all;
    for (const auto list : {ReadingRoutes, JobRoutes, WritingRoutes, PageRoutes})
      std::ranges::move(list(), std::back_inserter(all));
    return all;
  }();
  return routes;
}

void AppendPaging(const service::GivenOptions& given, size_t total, service::JsonLine& json) {
  const size_t next = std::min(given.options().search.offset, total) + PageLimitOf(given);
  json.Count("total", total);
  next < total ? json.Count("next", next) : json.StringOrNull("next", std::nullopt);
}

absl::StatusOr<Document> WithinScope(absl::StatusOr<Document> document, const Served& served) {
  if (!document.ok() && !absl::IsNotFound(document.status())) return document;
  ASSIGN_OR_RETURN(const bool is_shown, document.ok() ? Meets(*document, served.scope) : false);
  if (is_shown) return document;
  return absl::NotFoundError("no document has this id. Ids are matched exactly");
}

absl::Status ReplyIsTooLarge() {
  return absl::ResourceExhaustedError(absl::StrFormat(
      "the reply would be over the limit of %d MiB. Ask for less", kMostReplyBytes >> 20));
}

}  // namespace docsim::cli
