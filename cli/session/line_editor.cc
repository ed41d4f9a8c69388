#include "cli/session/line_editor.h"

#include <histedit.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>

#include "absl/strings/ascii.h"
#include "cli/render/text.h"
#include "service/inert.h"

namespace docsim::cli {
namespace {

constexpr int kHistoryLines = 1000;
constexpr size_t kCandidatesShown = 15;

std::string HistoryFile() {
  if (const char* file = std::getenv("DOCSIM_HISTORY")) return file;
  const char* home = std::getenv("HOME");
  return home == nullptr ? "" : std::string(home) + "/.docsim_history";
}

// What all of `lines` start with, in any ASCII letter case, in whole characters.
std::string CommonStart(const std::vector<std::string>& lines) {
  const std::string& first = lines.front();
  size_t size = first.size();
  for (const std::string& line : lines) {
    const auto ends =
        std::ranges::mismatch(first, line, {}, absl::ascii_tolower, absl::ascii_tolower);
    size = std::min<size_t>(size, ends.in1 - first.begin());
  }
  return std::string(WholeCharacters(first, size));
}

const char* PromptText(EditLine* /*editor*/) { return "docsim> "; }

unsigned char Cancel(EditLine* editor, int /*key*/) {
  const LineInfoW* line = el_wline(editor);
  const auto size = static_cast<int>(line->lastchar - line->buffer);
  el_cursor(editor, size);
  el_deletestr(editor, size);
  return CC_REFRESH;
}

}  // namespace

LineEditor::LineEditor(Completer completer, Console& console)
    : completer_(std::move(completer)),
      console_(console),
      history_file_(HistoryFile()),
      history_(history_init()) {
  // libedit decodes keys by the locale, and the index takes UTF-8 whatever the user's is.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  std::signal(SIGINT, SIG_IGN);  // Ctrl-C during a search must not end the session

  HistEvent event;
  ::history(history_, &event, H_SETSIZE, kHistoryLines);
  ::history(history_, &event, H_SETUNIQUE, 1);
  ::history(history_, &event, H_LOAD, history_file_.c_str());

  editor_ = el_init("docsim", stdin, console.is_terminal() ? stdout : stderr, stderr);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_PROMPT, PromptText);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_HIST, ::history, history_);
  el_set(
      editor_, EL_ADDFN, "complete", "Complete a title or a command",
      +[](EditLine* editor, int /*key*/) {
        void* self = nullptr;
        el_get(editor, EL_CLIENTDATA, &self);
        return static_cast<LineEditor*>(self)->Complete();
      });
  // While editing, Ctrl-C is a key. As a signal it would be lost between two reads.
  el_set(editor_, EL_SETTY, "-d", "-intr", "intr=", nullptr);
  el_set(editor_, EL_ADDFN, "cancel", "Drop the line", Cancel);
  el_set(editor_, EL_BIND, "^C", "cancel", nullptr);
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
  el_set(editor_, EL_BIND, "^W", "ed-delete-prev-word", nullptr);
  el_set(editor_, EL_BIND, "\\e[3~", "ed-delete-next-char", nullptr);
  el_source(editor_, nullptr);
}

LineEditor::~LineEditor() {
  el_end(editor_);
  history_end(history_);
}

std::optional<std::string> LineEditor::Read() {
  // libedit would show the prompt first, and the terminal would mangle a Ctrl-D typed just then.
  el_set(editor_, EL_PREP_TERM, 1);
  int size = 0;
  const char* typed = el_gets(editor_, &size);
  if (typed == nullptr) {
    const bool interrupted = size < 0 && errno == EINTR;  // as by Ctrl-Z
    console_.Note("");
    return interrupted ? std::optional<std::string>("") : std::nullopt;
  }
  std::string line(absl::StripAsciiWhitespace(typed));
  if (!line.empty()) {
    HistEvent event;
    ::history(history_, &event, H_ENTER, line.c_str());
    ::history(history_, &event, H_SAVE, history_file_.c_str());
  }
  return line;
}

unsigned char LineEditor::Complete() {
  const LineInfo* line = el_line(editor_);
  const std::string typed(line->buffer, line->cursor);
  const std::vector<std::string> candidates = completer_(typed);
  if (candidates.empty()) return CC_ERROR;

  const std::string start = CommonStart(candidates);
  if (candidates.size() == 1 || start.size() > typed.size()) {
    const LineInfoW* characters = el_wline(editor_);
    el_deletestr(editor_, static_cast<int>(characters->cursor - characters->buffer));
    el_insertstr(editor_, start.c_str());
    return CC_REFRESH;
  }
  console_.Note("");
  for (size_t i = 0; i < std::min(candidates.size(), kCandidatesShown); ++i) {
    console_.Note(Truncate(service::Inert("  " + candidates[i]), console_.columns()));
  }
  if (candidates.size() > kCandidatesShown) console_.Note("  …");
  return CC_REDISPLAY;
}

}  // namespace docsim::cli
