#ifndef DOCSIM_CLI_SERVER_ROUTE_H_
#define DOCSIM_CLI_SERVER_ROUTE_H_

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/server/committer.h"
#include "cli/server/exchange.h"
#include "cli/server/limits.h"
#include "cli/server/long_jobs.h"
#include "docsim/condition.h"
#include "docsim/index.h"
#include "service/given_options.h"
#include "service/json_line.h"
#include "service/options.h"

namespace docsim::cli {

// What the routes of one server work on.
struct Served {
  // Unavailable if the index is gone.
  absl::StatusOr<Searcher> Latest() const {
    absl::StatusOr<Searcher> searcher = index.Latest();
    return absl::IsNotFound(searcher.status()) ? IndexIsGone() : searcher;
  }

  Index index;
  std::vector<Condition> scope;  // binds every route
  int threads = 0;
  std::unique_ptr<LongJobs> jobs;
  std::unique_ptr<Committer> committer;  // null if the server only reads
};

struct Call {
  const Served& served;
  HttpRequest request;
  std::string name;  // what stands for the {placeholder} that ends the route's path
  service::GivenOptions parameters;
  Client client;
};

// Nullopt if the client will be answered later.
using Answer = absl::StatusOr<std::optional<HttpReply>>;

// One row of the table from which requests are dispatched, and the OpenAPI description is written.
struct Route {
  enum class Needs { kNothing, kReading, kWriting };

  std::string_view method;
  std::string_view path;
  Needs needs = Needs::kReading;
  std::string_view summary;  // empty for a part of the page
  std::vector<service::Option> parameters;
  std::string_view body;  // these two name schemas
  std::string_view reply;
  Answer (*answer)(Call& call) = nullptr;
};

std::vector<Route> ReadingRoutes();
std::vector<Route> JobRoutes();
std::vector<Route> WritingRoutes();
std::vector<Route> PageRoutes();

const std::vector<Route>& AllRoutes();

// For the routes that answer in pages.
inline constexpr service::Option kPageOffset = service::kOffset.WithHelp("Leave out the first N");
inline constexpr service::Option kPageLimit{.name = "limit",
                                            .kind = service::Kind::kCount,
                                            .placeholder = "N",
                                            .help = "How many to give (default: 100)",
                                            .most = kMostHits};
inline size_t PageLimitOf(const service::GivenOptions& given) {
  return given.Get<uint64_t>(kPageLimit).value_or(100);
}

// Adds "total", and as "next" the offset of the next page or null.
void AppendPaging(const service::GivenOptions& given, size_t total, service::JsonLine& json);

// NotFound, as if it were not there, for a document outside the scope.
absl::StatusOr<Document> WithinScope(absl::StatusOr<Document> document, const Served& served);

absl::Status ReplyIsTooLarge();

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_ROUTE_H_
