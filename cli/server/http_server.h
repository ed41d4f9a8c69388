#ifndef DOCSIM_CLI_SERVER_HTTP_SERVER_H_
#define DOCSIM_CLI_SERVER_HTTP_SERVER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "absl/status/statusor.h"
#include "cli/server/exchange.h"

namespace docsim::cli {

// What a server serves.
class HttpHandler {
 public:
  virtual ~HttpHandler() = default;

  // A refusal, from the head alone and before any body is read. It must not block.
  virtual std::optional<HttpReply> Screen(const HttpRequest& head) const = 0;

  // On one of several threads. Nullopt if it has passed `client` on, to be answered later.
  virtual std::optional<HttpReply> Handle(HttpRequest request, Client client) = 0;

  // The server is ending. All clients that were passed on must be answered soon.
  virtual void Stop() = 0;
};

// HTTP/1.1 within the limits of limits.h. One thread waits on all clients, so a slow one holds no
// more than its bytes.
class HttpServer {
 public:
  // `host` is a name or an address. Port 0 is any that is free.
  static absl::StatusOr<HttpServer> Bind(const std::string& host, uint16_t port);

  HttpServer(HttpServer&&) noexcept;
  ~HttpServer();

  std::string url() const;
  bool is_loopback() const;

  // From now on clients can connect.
  absl::Status Listen();

  // Until SIGTERM or SIGINT, after which it answers the requests that it has read.
  void Run(HttpHandler& handler, int workers);

 private:
  class Impl;
  explicit HttpServer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_HTTP_SERVER_H_
