#ifndef DOCSIM_CLI_SERVER_SITE_H_
#define DOCSIM_CLI_SERVER_SITE_H_

#include <optional>
#include <utility>

#include "cli/server/guard.h"
#include "cli/server/http_server.h"
#include "cli/server/route.h"

namespace docsim::cli {

// Finds each request's route, and keeps out those who may not take it.
class Site : public HttpHandler {
 public:
  Site(Served served, Guard guard) : served_(std::move(served)), guard_(std::move(guard)) {}

  std::optional<HttpReply> Screen(const HttpRequest& head) const override;
  std::optional<HttpReply> Handle(HttpRequest request, Client client) override;
  void Stop() override;

 private:
  Answer Dispatch(HttpRequest request, Client client) const;

  Served served_;
  Guard guard_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_SITE_H_
