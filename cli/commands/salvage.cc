#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/document.h"
#include "docsim/json.h"
#include "docsim/maintenance.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"

namespace docsim::cli {
namespace {

absl::Status RunSalvage(const Arguments& arguments, Console& console) {
  Progress progress("Saving", console);
  uint64_t done = 0;
  const auto print = [&](const Document& document) {
    AppendJson(document, console.buffer());
    console.buffer() += '\n';
    progress.Update(++done, 0, 0);
    return console.FlushIfFull();
  };
  ASSIGN_OR_RETURN(const SalvageReport report, Salvage(arguments.operands()[0], print));
  RETURN_IF_ERROR(console.Flush());
  for (const std::string& id : report.lost_ids) console.Note("lost: " + id);
  for (const Message& note : report.notes) console.Warn(note);
  const std::string saved = Counted(report.documents, "document");
  if (!report.is_whole) {
    return absl::DataLossError(absl::StrFormat(
        "saved %s, which may not be just those of the index. See the warnings above", saved));
  }
  console.Note(absl::StrFormat("Saved %s. Nothing was lost.", saved));
  return absl::OkStatus();
}

}  // namespace

Command SalvageCommand() {
  return {.name = "salvage",
          .operands = "INDEX",
          .summary = "Print every document that a damaged index still holds",
          .details =
              "Documents come as JSON Lines that add reads back. What was lost goes to standard "
              "error, and the exit code is then 1. It changes nothing.",
          .examples = {{"Save them", "docsim salvage news > saved.jsonl"},
                       {"Then start afresh", "docsim add news-2 saved.jsonl"}},
          .run = RunSalvage};
}

}  // namespace docsim::cli
