#ifndef DOCSIM_CLI_RENDER_CONSOLE_H_
#define DOCSIM_CLI_RENDER_CONSOLE_H_

#include <cstddef>
#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "docsim/message.h"
#include "service/option.h"

namespace docsim::cli {

enum class Style { kPlain, kBold, kDim, kAccent, kBar, kWarning, kError };

// Standard output, buffered, and standard error. Text given to it is made inert first.
class Console {
 public:
  Console();

  bool is_terminal() const { return output_.is_terminal; }
  bool shows_progress() const { return errors_.is_terminal && !dumb_; }
  // The width of the terminal, or a usual one if the output goes elsewhere.
  size_t columns() const;

  void Append(std::string_view text, Style style = Style::kPlain);
  void Line(std::string_view text, Style style = Style::kPlain);

  // For bytes that need no escaping, such as JSON.
  std::string& buffer() { return buffer_; }

  // A failed write is Internal.
  absl::Status Flush();
  absl::Status FlushIfFull();

  // To standard error, at once.
  void Note(std::string_view message);
  void Warn(std::string_view message);
  void Warn(const Message& message) { Warn(message.Spell(service::AsFlag)); }
  void Error(std::string_view message);

  // A last line that the next output replaces. Empty text erases it.
  void ShowTransient(std::string_view text);

 private:
  struct Stream {
    bool is_terminal = false;
    bool has_color = false;
  };

  void Report(std::string_view prefix, Style style, std::string_view message);

  bool dumb_ = false;
  Stream output_;
  Stream errors_;
  std::string buffer_;
  bool has_transient_ = false;
};

// Waits until a descriptor that does not block is ready for `events`, as poll names them. Returns
// whether the read or write that just failed should be tried again.
bool AwaitRetry(int descriptor, int events);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_CONSOLE_H_
