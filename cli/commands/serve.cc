#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/server/site.h"
#include "cli/session/stream.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/index.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/options.h"
#include "system/limits.h"

namespace docsim::cli {
namespace {

constexpr char kTokenVariable[] = "DOCSIM_TOKEN";
constexpr char kLoopback[] = "127.0.0.1";
constexpr uint16_t kUsualPort = 7280;

constexpr Option kHost{"host", Kind::kText, "ADDRESS", "Where to listen (default: 127.0.0.1)"};
constexpr Option kPort{.name = "port",
                       .kind = Kind::kCount,
                       .placeholder = "N",
                       .help = "The port; 0 picks a free one (default: 7280)",
                       .least = 0,
                       .most = UINT16_MAX};
constexpr Option kWrite{.name = "write", .help = "Let requests add, update and remove documents"};
constexpr Option kAllowHost{"allow_host", Kind::kTexts, "NAME",
                            "Answer to this name too, as a proxy sends it"};

absl::StatusOr<std::optional<std::string>> ChosenToken(const Arguments& arguments,
                                                       bool is_loopback) {
  const char* const variable = std::getenv(kTokenVariable);
  std::string token = variable != nullptr ? variable : "";
  if (!std::ranges::all_of(token, absl::ascii_isgraph))
    return UsageError("%s may hold only ASCII letters, digits and signs", kTokenVariable);
  if (!token.empty()) return token;
  const char* const reason = arguments.Has(kWrite)       ? "--write"
                             : !is_loopback              ? "a --host that is not loopback"
                             : arguments.Has(kAllowHost) ? "--allow-host"
                             : !IsReadableByAll(arguments.operands()[0])
                                 ? "an index that other users cannot read"
                                 : nullptr;
  if (reason == nullptr) return std::nullopt;
  return UsageError(
      "%s needs a token, which clients must then send. Make one with: export %s=$(head -c 24 "
      "/dev/urandom | base64)",
      reason, kTokenVariable);
}

absl::Status RunServe(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  const std::string& path = arguments.operands()[0];
  if (arguments.Has(service::kWait) && !arguments.Has(kWrite))
    return UsageError("--wait is only for --write");
  service::Texts names = arguments.WordsOf(kAllowHost);
  for (const std::string& name : names) RETURN_IF_ERROR(Guard::CheckName(name));
  ASSIGN_OR_RETURN(const Index index, Index::Open(path, given.open));
  RETURN_IF_ERROR(CheckStandingOptions(index, given.search, console));

  const std::string host = arguments.Get<std::string>(kHost).value_or(kLoopback);
  ASSIGN_OR_RETURN(HttpServer server,
                   HttpServer::Bind(host, arguments.Get<uint64_t>(kPort).value_or(kUsualPort)));
  ASSIGN_OR_RETURN(std::optional<std::string> token, ChosenToken(arguments, server.is_loopback()));
  if (!server.is_loopback()) names.push_back(host);
  KeepLargeBuffersOutOfTheHeap();
  Site site(
      {index, given.search.where, given.threads, std::make_unique<LongJobs>(given.threads),
       arguments.Has(kWrite) ? std::make_unique<Committer>(path, given.ForWriter(/*create=*/false))
                             : nullptr},
      Guard(names, !server.is_loopback(), std::move(token)));
  RETURN_IF_ERROR(server.Listen());
  if (arguments.json()) {
    service::JsonLine(console.buffer()).String("url", server.url());
  } else {
    console.Line(absl::StrFormat("Serving %s at %s%s. Ctrl-C ends it.", path, server.url(),
                                 arguments.Has(kWrite) ? "" : ", read-only"));
  }
  RETURN_IF_ERROR(console.Flush());
  // More than there are cores, so that a few long requests do not hold up all others.
  constexpr int kSpareWorkers = 6;
  server.Run(site, kSpareWorkers + (given.threads > 0 ? given.threads : UsableCores()));
  return absl::OkStatus();
}

}  // namespace

Command ServeCommand() {
  return {.name = "serve",
          .operands = "INDEX",
          .summary = "Answer over HTTP, with a page to look through the index",
          .details =
              "By default it only reads, and only for this machine. /openapi.json describes its "
              "routes. A token in DOCSIM_TOKEN is needed for "
              "--write, --allow-host, a host that is not loopback, and an index that other users "
              "cannot read. It has no TLS: put a proxy before it.",
          .options = {kHost, kPort, kWrite, kAllowHost,
                      service::kWhere.WithHelp("Serve only the documents that meet this"),
                      service::kWait.WithHelp(
                          "How long a change waits for another writer (default: 60)")},
          .examples = {{"Look through an index in a browser", "docsim serve news"},
                       {"Only one section", "docsim serve news --port 8000 --where label=sport"}},
          .run = RunServe};
}

}  // namespace docsim::cli
