#include <string>
#include <string_view>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_replace.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "cli/usage/help.h"
#include "service/option.h"

namespace docsim::cli {
namespace {

constexpr std::string_view kIntroduction = R"(.SH SYNOPSIS
.B docsim
.I COMMAND
[arguments] [flags]
.SH DESCRIPTION
docsim keeps documents in an index, which is a folder, and finds those most similar to a document
or a text. Results are exact after any history of changes. Results go to standard output; progress,
warnings and errors go to standard error.
.SH COMMANDS
)";

constexpr std::string_view kClosing = R"(.SH EXIT STATUS
0 when done; 2 for wrong usage or input; 1 for anything else, such as a full disk, a damaged index
or a busy one.
.SH ENVIRONMENT
.TP
.B NO_COLOR
If not empty, a terminal gets no colour.
.TP
.B DOCSIM_HISTORY
The file of the prompt's history, ~/.docsim_history by default. If empty, none is kept.
)";

std::string Roff(std::string_view text) {
  return "\\&" + absl::StrReplaceAll(std::string(text),
                                     {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"~", "\\(ti"}});
}

absl::Status RunManual(const Arguments& /*arguments*/, Console& console) {
  std::string& out = console.buffer();
  absl::StrAppendFormat(&out, ".TH DOCSIM 1 \"\" \"docsim %s\"\n.SH NAME\ndocsim \\- %s\n%s",
                        Version(), kTagline, kIntroduction);
  for (const Command& command : Commands()) {
    absl::StrAppendFormat(&out, ".SS %s\n%s.\n%s\n", Roff(UsageLine(command)),
                          Roff(command.summary), Roff(command.details));
    for (const Option& option : command.options) {
      absl::StrAppendFormat(&out, ".TP\n\\fB%s\\fR \\fI%s\\fR\n%s.\n", Roff(FlagOf(option)),
                            Roff(option.placeholder), Roff(Describe(option)));
    }
    for (const Example& example : command.examples) {
      absl::StrAppendFormat(&out, ".PP\n%s:\n.RS\n.EX\n%s\n.EE\n.RE\n", Roff(example.purpose),
                            Roff(example.line));
    }
  }
  out += kClosing;
  return absl::OkStatus();
}

}  // namespace

Command ManualCommand() {
  return {.name = "manual",
          .min_operands = 0,
          .max_operands = 0,
          .summary = "Print the manual page",
          .examples = {{"Read it", "docsim manual | man -l -"}},
          .run = RunManual};
}

}  // namespace docsim::cli
