#ifndef DOCSIM_CLI_SESSION_LINE_EDITOR_H_
#define DOCSIM_CLI_SESSION_LINE_EDITOR_H_

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/render/console.h"

struct editline;
struct history;

namespace docsim::cli {

// Reads lines from the terminal with editing, history and completion. Ctrl-C drops the line.
class LineEditor {
 public:
  // Gives the whole lines that the one typed so far could become.
  using Completer = std::function<std::vector<std::string>(std::string_view typed)>;

  LineEditor(Completer completer, Console& console);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;
  ~LineEditor();

  // Without white space at its ends; nullopt at the end of the input.
  std::optional<std::string> Read();

 private:
  unsigned char Complete();

  Completer completer_;
  Console& console_;
  std::string history_file_;
  struct history* history_;
  editline* editor_;
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SESSION_LINE_EDITOR_H_
