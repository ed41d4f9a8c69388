#include "cli/server/http_server.h"

#define BOOST_BEAST_USE_STD_STRING_VIEW
#define BOOST_ASIO_DISABLE_CO_AWAIT  // which Boost 1.74 does not compile as C++20

#include <sys/resource.h>

#include <algorithm>
#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/thread_pool.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <csignal>
#include <set>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "cli/server/limits.h"
#include "system/files.h"

namespace docsim::cli {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;
using Clock = std::chrono::steady_clock;

constexpr size_t kSmallBytes = size_t{64} << 10;  // such a body or reply always has room
constexpr std::chrono::seconds kLastWords{2};     // for a client that is about to be cut off

class Connection;

// What the connections share. Only the thread that runs `io` uses it.
struct Hub {
  // Cuts off the client that has been waited for longest, of those that hold this many bytes and
  // have had this long. Returns whether there was one.
  bool Evict(size_t least_bytes, Clock::duration least_time);

  asio::io_context io{1};
  std::optional<asio::thread_pool> workers;
  HttpHandler* handler = nullptr;
  std::set<std::shared_ptr<Connection>> connections;
  size_t held_bytes = 0;
  bool is_stopping = false;
};

HttpReply RefusalFor(const error_code& error) {
  if (error == http::error::body_limit) {
    return ErrorReply(absl::ResourceExhaustedError(
        absl::StrFormat("the body is over the limit of %d MiB", kMostBodyBytes >> 20)));
  }
  if (error == http::error::header_limit || error == http::error::buffer_overflow) {
    return ErrorReply(
        absl::ResourceExhaustedError(absl::StrFormat(
            "the URL and headers are over the limit of %d KiB", kMostHeadBytes >> 10)),
        431);
  }
  return ErrorReply(absl::InvalidArgumentError("this is not HTTP/1.1: " + error.message()));
}

HttpReply Busy() { return ErrorReply(absl::UnavailableError("the server is busy. Try again")); }

class Connection : public std::enable_shared_from_this<Connection> {
 public:
  enum class Stage { kReading, kWorking, kWriting, kDraining };

  Connection(tcp::socket socket, Hub& hub) : socket_(std::move(socket)), hub_(hub) {}

  void ReadHead() {
    Enter(Stage::kReading);
    if (buffer_.capacity() > kMostHeadBytes) buffer_.shrink_to_fit();
    is_head_ = false;
    parser_.emplace();
    parser_->header_limit(kMostHeadBytes);
    parser_->body_limit(kMostBodyBytes);
    http::async_read_header(socket_, buffer_, *parser_, Then(&Connection::Screen));
  }

  // The rest of the request is not read, so the connection ends.
  void Refuse(HttpReply reply) {
    keeps_alive_ = false;
    Write(std::move(reply));
  }

  void Close() {
    const auto self = shared_from_this();
    error_code ignored;
    socket_.close(ignored);
    Hold(0);
    hub_.connections.erase(self);
  }

  Stage stage() const { return stage_; }
  Clock::time_point since() const { return since_; }
  size_t held_bytes() const { return held_bytes_; }

 private:
  // A handler that takes the next step if all went well.
  std::function<void(const error_code&, size_t)> Then(void (Connection::*step)()) {
    return [self = shared_from_this(), step](const error_code& error, size_t) {
      if (!self->socket_.is_open()) return;
      if (!error) return ((*self).*step)();
      const bool is_malformed =
          self->stage_ == Stage::kReading &&
          error.category() == make_error_code(http::error::bad_method).category() &&
          error != http::error::end_of_stream && error != http::error::partial_message;
      is_malformed ? self->Refuse(RefusalFor(error)) : self->Close();
    };
  }

  void Enter(Stage stage) {
    stage_ = stage;
    since_ = Clock::now();
  }

  // Returns whether there is room. It takes that of slow clients if need be.
  bool Hold(size_t bytes) {
    hub_.held_bytes -= std::exchange(held_bytes_, 0);
    while (bytes > kSmallBytes && hub_.held_bytes + bytes > kMostHeldBytes) {
      if (!hub_.Evict(kSmallBytes, kLastWords)) return false;
    }
    hub_.held_bytes += held_bytes_ = bytes;
    return true;
  }

  void Screen() {
    const auto& head = parser_->get();
    const auto header = [&](std::string_view name) {
      std::optional<std::string> joined;
      for (auto [one, end] = head.equal_range(name); one != end; ++one)
        joined = (joined ? *joined + "," : "").append(one->value());
      return joined;
    };
    is_head_ = head.method() == http::verb::head;
    keeps_alive_ = head.keep_alive();
    request_ = {std::string(is_head_ ? "GET" : head.method_string()),
                std::string(head.target()),
                header("Host"),
                header("Origin"),
                header("Sec-Fetch-Site"),
                header("Authorization"),
                header("Content-Type")};
    if (std::optional<HttpReply> refusal = hub_.handler->Screen(request_))
      return parser_->is_done() ? Write(*std::move(refusal)) : Refuse(*std::move(refusal));
    Enter(Stage::kReading);
    parser_->eager(true);
    if (parser_->is_done() || !boost::beast::iequals(head[http::field::expect], "100-continue"))
      return ReadBody();
    static constexpr std::string_view kGoOn = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(socket_, asio::buffer(kGoOn), Then(&Connection::ReadBody));
  }

  void ReadBody() {
    if (!Hold(parser_->get().body().size())) return Refuse(Busy());
    if (parser_->is_done()) return Work();
    if (held_bytes_ > 0) buffer_.reserve(kSmallBytes);  // Beast reads no more than fits
    http::async_read_some(socket_, buffer_, *parser_, Then(&Connection::ReadBody));
  }

  // The hub keeps a working connection, so the other threads need no share in it.
  void Work() {
    Enter(Stage::kWorking);
    request_.body = boost::beast::buffers_to_string(parser_->get().body().data());
    parser_.reset();
    const Client client = {
        [this](HttpReply reply) {
          asio::post(hub_.io,
                     [this, reply = std::move(reply)]() mutable { Write(std::move(reply)); });
        },
        [descriptor = socket_.native_handle()] { return PeerHasClosed(descriptor); }};
    asio::post(*hub_.workers,
               [handler = hub_.handler, client, request = std::move(request_)]() mutable {
                 std::optional<HttpReply> reply;
                 const absl::Status status = Catching([&] {
                   reply = handler->Handle(std::move(request), client);
                   return absl::OkStatus();
                 });
                 if (!status.ok()) reply = ErrorReply(status);
                 if (reply) client.answer(*std::move(reply));
               });
  }

  void Write(HttpReply reply) {
    Enter(Stage::kWriting);
    parser_.reset();
    if (!Hold(reply.body.size()) && !reply.is_receipt) reply = Busy();
    keeps_alive_ &= !hub_.is_stopping;
    auto& response = response_.emplace(static_cast<http::status>(reply.status), 11);
    response.set(http::field::content_type, reply.type);
    response.set(http::field::cache_control, "no-store");
    response.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : reply.headers) response.set(name, value);
    response.set(http::field::connection, keeps_alive_ ? "keep-alive" : "close");
    response.content_length(reply.body.size());
    if (!is_head_) response.body() = std::move(reply.body);
    http::async_write(socket_, response, Then(&Connection::Finish));
  }

  void Finish() {
    response_.reset();
    Hold(0);
    if (keeps_alive_ && !hub_.is_stopping) return ReadHead();
    // To close with bytes unread would reset the connection, and the client could lose the reply.
    Enter(Stage::kDraining);
    error_code ignored;
    socket_.shutdown(tcp::socket::shutdown_send, ignored);
    Drain();
  }

  void Drain() {
    buffer_.clear();
    socket_.async_read_some(buffer_.prepare(kMostHeadBytes), Then(&Connection::Drain));
  }

  tcp::socket socket_;
  Hub& hub_;
  Stage stage_ = Stage::kReading;
  Clock::time_point since_ = Clock::now();
  size_t held_bytes_ = 0;
  boost::beast::flat_buffer buffer_{2 * kSmallBytes};  // the parser does not limit a chunk's head
  std::optional<http::request_parser<http::dynamic_body>> parser_;
  HttpRequest request_;
  bool is_head_ = false;
  bool keeps_alive_ = false;
  std::optional<http::response<http::string_body>> response_;
};

bool Hub::Evict(size_t least_bytes, Clock::duration least_time) {
  Connection* slowest = nullptr;
  Clock::time_point before = Clock::now() - least_time;
  for (const auto& one : connections) {
    if (one->stage() == Connection::Stage::kWorking || one->held_bytes() < least_bytes ||
        one->since() > before)
      continue;
    slowest = one.get();
    before = one->since();
  }
  if (slowest != nullptr) slowest->Close();
  return slowest != nullptr;
}

size_t MostConnections() {
  rlimit files{};
  // The other half is for the index's tables.
  return getrlimit(RLIMIT_NOFILE, &files) == 0
             ? std::min<rlim_t>(kMostConnections, files.rlim_cur / 2)
             : kMostConnections;
}

}  // namespace

class HttpServer::Impl {
 public:
  absl::Status Bind(const std::string& host, uint16_t port) {
    error_code error;
    const auto found = tcp::resolver(hub_.io).resolve(host, std::to_string(port),
                                                      tcp::resolver::numeric_service, error);
    if (error || host.empty())
      return absl::InvalidArgumentError(
          absl::StrCat("\"", host, "\" is no address or name of a host"));
    const auto of_version_4 = std::find_if(found.begin(), found.end(), [](const auto& one) {
      return one.endpoint().address().is_v4();
    });
    endpoint_ = (of_version_4 != found.end() ? of_version_4 : found.begin())->endpoint();
    acceptor_.open(endpoint_.protocol(), error);
    if (!error) acceptor_.set_option(tcp::acceptor::reuse_address(true), error);
    if (!error) acceptor_.bind(endpoint_, error);

    if (!error) endpoint_ = acceptor_.local_endpoint(error);
    if (!error) return absl::OkStatus();
    return absl::UnavailableError(
        absl::StrFormat("cannot listen on %s, port %d: %s", host, port, error.message()));
  }

  absl::Status Listen() {
    error_code error;
    acceptor_.listen(tcp::acceptor::max_listen_connections, error);
    return error ? absl::UnavailableError("cannot listen: " + error.message()) : absl::OkStatus();
  }

  const tcp::endpoint& endpoint() const { return endpoint_; }

  void Run(HttpHandler& handler, int workers) {
    hub_.handler = &handler;
    hub_.workers.emplace(workers);
    signals_.async_wait([this](const error_code&, int) { Stop(); });
    Sweep();
    hub_.io.run();
    hub_.workers->join();
  }

 private:
  void Accept() {
    is_accepting_ = true;
    acceptor_.async_accept([this](const error_code& error, tcp::socket socket) {
      is_accepting_ = false;
      if (error || hub_.is_stopping)
        return;  // such as for lack of descriptors; the sweep tries again
      error_code ignored;
      socket.set_option(tcp::no_delay(true), ignored);
      const bool has_room = hub_.connections.size() < most_connections_ || hub_.Evict(0, {});
      Connection& added =
          **hub_.connections.insert(std::make_shared<Connection>(std::move(socket), hub_)).first;
      has_room ? added.ReadHead() : added.Refuse(Busy());
      Accept();
    });
  }

  // One timer for all is cheaper than one for each read and write.
  void Sweep() {
    using enum Connection::Stage;
    const Clock::time_point now = Clock::now();
    for (auto next = hub_.connections.begin(); next != hub_.connections.end();) {
      Connection& one = **next++;
      const bool is_ending = hub_.is_stopping || one.stage() == kDraining;
      if (one.stage() != kWorking &&
          (now - std::max(one.since(), stopped_) > (is_ending ? kLastWords : kPatience) ||
           (hub_.is_stopping && one.stage() == kReading)))
        one.Close();
    }
    if (hub_.is_stopping && hub_.connections.empty()) return;
    if (!hub_.is_stopping && !is_accepting_) Accept();
    timer_.expires_after(std::chrono::milliseconds(hub_.is_stopping ? 10 : 500));
    timer_.async_wait([this](const error_code&) { Sweep(); });
  }

  void Stop() {
    hub_.is_stopping = true;
    stopped_ = Clock::now();
    error_code ignored;
    signals_.clear(ignored);  // a second signal ends the process at once
    acceptor_.close(ignored);
    hub_.handler->Stop();
    timer_.cancel();  // which sweeps now
  }

  Hub hub_;
  tcp::acceptor acceptor_{hub_.io};
  tcp::endpoint endpoint_;
  asio::signal_set signals_{hub_.io, SIGTERM, SIGINT};
  asio::steady_timer timer_{hub_.io};
  const size_t most_connections_ = MostConnections();
  bool is_accepting_ = false;
  Clock::time_point stopped_;
};

HttpServer::HttpServer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
HttpServer::HttpServer(HttpServer&&) noexcept = default;
HttpServer::~HttpServer() = default;

absl::StatusOr<HttpServer> HttpServer::Bind(const std::string& host, uint16_t port) {
  auto impl = std::make_unique<Impl>();
  if (absl::Status status = impl->Bind(host, port); !status.ok()) return status;
  return HttpServer(std::move(impl));
}

absl::Status HttpServer::Listen() { return impl_->Listen(); }

std::string HttpServer::url() const {
  asio::ip::address address = impl_->endpoint().address();
  if (address.is_unspecified())
    address = asio::ip::make_address(address.is_v4() ? "127.0.0.1" : "::1");
  const std::string host = address.to_string();
  return absl::StrFormat("http://%s:%d", address.is_v4() ? host : "[" + host + "]",
                         impl_->endpoint().port());
}

bool HttpServer::is_loopback() const { return impl_->endpoint().address().is_loopback(); }

void HttpServer::Run(HttpHandler& handler, int workers) { impl_->Run(handler, workers); }

}  // namespace docsim::cli
