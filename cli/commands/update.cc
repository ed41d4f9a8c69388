#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kSetValue = service::kSet.WithHelp("Set the title, the label or a field");

absl::Status RunUpdate(const Arguments& arguments, Console& console) {
  const service::Options& given = arguments.options();
  Update update{.unset = given.unset};
  ASSIGN_OR_RETURN(update.documents, ChosenDocuments(arguments, "update"));
  for (const auto& [key, value] : given.input.set) update.set.push_back({key, value});

  ASSIGN_OR_RETURN(Writer writer,
                   Writer::Open(arguments.operands()[0], given.ForWriter(/*create=*/false)));
  ASSIGN_OR_RETURN(const Updated updated, UpdateAll(writer, update));
  for (const std::string& warning : updated.warnings) console.Warn(warning);
  ASSIGN_OR_RETURN(const CommitSummary summary, writer.Commit());
  if (arguments.json()) {
    service::JsonLine(console.buffer())
        .Count("updated", updated.documents)
        .Count("documents", summary.documents);
  } else {
    console.Line(absl::StrFormat("Updated %s. The index holds %s.",
                                 Counted(updated.documents, "document"),
                                 Thousands(summary.documents)));
  }
  return absl::OkStatus();
}

}  // namespace

Command UpdateCommand() {
  return {
      .name = "update",
      .operands = "INDEX [ID...]",
      .max_operands = kAnyNumber,
      .summary = "Change titles, labels and fields, by id or by condition",
      .details = "All of the documents change, or none. An id or a text never does.",
      .options = {service::kWhere, kSetValue, service::kUnset, service::kMissingOk, service::kWait},
      .examples = {{"Publish a draft",
                    "docsim update news a17 --set date=2025-06-01 --unset draft"},
                   {"Rename a label",
                    "docsim update news --where label=tech --set label=technology"}},
      .run = RunUpdate};
}

}  // namespace docsim::cli
