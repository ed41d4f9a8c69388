#include "cli/render/console.h"

#include <poll.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "absl/strings/str_format.h"
#include "cli/render/text.h"
#include "docsim/record.h"
#include "service/inert.h"

namespace docsim::cli {
namespace {

constexpr size_t kBufferBytes = size_t{64} << 10;
constexpr size_t kUsualColumns = 100;

std::string_view Environment(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

size_t Columns(int descriptor) {
  winsize size{};
  const bool known = ioctl(descriptor, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
  return known ? size.ws_col : kUsualColumns;
}

const char* EscapeCode(Style style) {
  switch (style) {
    case Style::kPlain:
      return "0";
    case Style::kBold:
      return "1";
    case Style::kDim:
      return "2";
    case Style::kAccent:
      return "36";
    case Style::kBar:
      return "32";
    case Style::kWarning:
      return "1;33";
    case Style::kError:
      return "1;31";
  }
  std::unreachable();
}

void AppendStyled(std::string_view text, Style style, bool has_color, std::string& out) {
  if (has_color && style != Style::kPlain && !text.empty()) {
    absl::StrAppendFormat(&out, "\x1b[%sm%s\x1b[0m", EscapeCode(style), service::Inert(text));
  } else {
    out += service::Inert(text);
  }
}

// Sets errno if it fails.
bool WriteAll(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(descriptor, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(written);
    } else if (!AwaitRetry(descriptor, POLLOUT)) {
      return false;
    }
  }
  return true;
}

}  // namespace

bool AwaitRetry(int descriptor, int events) {
  if (errno != EAGAIN) return errno == EINTR;
  pollfd wanted{.fd = descriptor, .events = static_cast<int16_t>(events)};
  return poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

Console::Console() : dumb_(Environment("TERM") == "dumb") {
  const auto describe = [&](int descriptor) {
    const bool is_terminal = isatty(descriptor) != 0;
    return Stream{is_terminal, is_terminal && !dumb_ && Environment("NO_COLOR").empty()};
  };
  output_ = describe(STDOUT_FILENO);
  errors_ = describe(STDERR_FILENO);
}

size_t Console::columns() const { return Columns(STDOUT_FILENO); }

void Console::Append(std::string_view text, Style style) {
  AppendStyled(text, style, output_.has_color, buffer_);
}

void Console::Line(std::string_view text, Style style) {
  Append(text, style);
  buffer_ += '\n';
}

absl::Status Console::Flush() {
  if (output_.is_terminal) ShowTransient("");
  const int error = WriteAll(STDOUT_FILENO, buffer_) ? 0 : errno;
  buffer_.clear();
  if (error == 0) return absl::OkStatus();
  return absl::InternalError(absl::StrFormat("cannot write the output: %s", std::strerror(error)));
}

absl::Status Console::FlushIfFull() {
  return buffer_.size() < kBufferBytes ? absl::OkStatus() : Flush();
}

void Console::Note(std::string_view message) { Report("", Style::kPlain, message); }
void Console::Warn(std::string_view message) { Report("warning: ", Style::kWarning, message); }
void Console::Error(std::string_view message) { Report("error: ", Style::kError, message); }

void Console::Report(std::string_view prefix, Style style, std::string_view message) {
  ShowTransient("");
  std::string line;
  AppendStyled(prefix, style, errors_.has_color, line);
  WriteAll(STDERR_FILENO, line + service::Inert(message) + "\n");
}

void Console::ShowTransient(std::string_view text) {
  if (text.empty() && !has_transient_) return;
  has_transient_ = !text.empty();
  WriteAll(STDERR_FILENO, absl::StrFormat("\r%s\x1b[K", Truncate(service::Inert(text),
                                                                 Columns(STDERR_FILENO) - 1)));
}

}  // namespace docsim::cli
