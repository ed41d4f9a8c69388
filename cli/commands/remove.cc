#include <unordered_set>

#include "cli/commands/commands.h"
#include "cli/render/text.h"
#include "cli/usage/flags.h"

namespace docsim::cli {
namespace {

constexpr Flag kMissingOk{"--missing-ok", "",
                          "Pass over ids, or a condition's key, that the index lacks"};
constexpr Flag kDryRun{"--dry-run", "", "List what would be removed, and change nothing"};

std::vector<std::string> NamedIds(const Arguments& arguments) {
  std::vector<std::string> ids;
  std::unordered_set<std::string_view> seen;
  for (const std::string& id : std::span(arguments.operands()).subspan(1)) {
    if (seen.insert(id).second) ids.push_back(id);
  }
  return ids;
}

absl::Status Excuse(const absl::Status& status, const Arguments& arguments) {
  if (!absl::IsNotFound(status)) return status;
  if (arguments.Has(kMissingOk)) return absl::OkStatus();
  return absl::NotFoundError(absl::StrFormat(
      "%s (nothing was removed; --missing-ok passes over such ids)", status.message()));
}

absl::StatusOr<std::vector<std::string>> Select(const Searcher& searcher,
                                                std::span<const Condition> where,
                                                const Arguments& arguments, Console& console) {
  WarnOf(searcher, where, console);
  absl::StatusOr<std::vector<std::string>> ids = searcher.Select(where);
  if (!absl::IsNotFound(ids.status()) || !arguments.Has(kMissingOk)) return ids;
  console.Warn(Message(ids.status()));
  return std::vector<std::string>();
}

absl::Status DryRun(const Arguments& arguments, std::span<const Condition> where,
                    Console& console) {
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  std::vector<std::string> ids;
  if (!where.empty()) {
    ASSIGN_OR_RETURN(ids, Select(searcher, where, arguments, console));
  }
  for (std::string& id : NamedIds(arguments)) {
    const absl::Status found = searcher.Get(id).status();
    RETURN_IF_ERROR(Excuse(found, arguments));
    if (found.ok()) ids.push_back(std::move(id));
  }
  const uint64_t left = searcher.stats().documents - ids.size();
  if (arguments.json()) {
    JsonLine(console.buffer())
        .Count("removed", ids.size())
        .Count("documents", left)
        .True("dry_run")
        .Strings("ids", ids);
  } else {
    for (const std::string& id : ids) console.Line(id);
    console.Line(absl::StrFormat("Would remove %s and leave %s. Nothing was changed.",
                                 Counted(ids.size(), "document"), Thousands(left)));
  }
  return absl::OkStatus();
}

absl::Status RunRemove(const Arguments& arguments, Console& console) {
  if (arguments.Has(kWhere) == (arguments.operands().size() > 1)) {
    return UsageError("remove needs either ids or --where. See `docsim remove --help`.");
  }
  ASSIGN_OR_RETURN(const SearchOptions search, ReadSearchOptions(arguments));
  WriterOptions options{.threads = arguments.threads(), .memory = arguments.memory()};
  RETURN_IF_ERROR(ReadWait(arguments, options.wait));
  if (arguments.Has(kDryRun)) return DryRun(arguments, search.where, console);

  ASSIGN_OR_RETURN(Writer writer, Writer::Open(arguments.operands()[0], options));
  std::vector<std::string> ids = NamedIds(arguments);
  if (!search.where.empty()) {
    ASSIGN_OR_RETURN(const Searcher base, writer.Base());
    ASSIGN_OR_RETURN(ids, Select(base, search.where, arguments, console));
  }
  for (const std::string& id : ids) RETURN_IF_ERROR(Excuse(writer.Remove(id), arguments));
  ASSIGN_OR_RETURN(const CommitSummary summary, writer.Commit());
  if (arguments.json()) {
    JsonLine(console.buffer())
        .Count("removed", summary.removed)
        .Count("documents", summary.documents);
  } else {
    console.Line(absl::StrFormat("Removed %s. The index holds %s.",
                                 Counted(summary.removed, "document"),
                                 Thousands(summary.documents)));
  }
  return absl::OkStatus();
}

}  // namespace

Command RemoveCommand() {
  return {.name = "remove",
          .operands = "INDEX [ID...]",
          .max_operands = kAnyNumber,
          .summary = "Remove documents by id or by condition",
          .details = "All of them are removed, or none. Put -- before ids that start with a dash.",
          .flags = {kWhere, kDryRun, kMissingOk, kWait},
          .examples = {{"Two documents", "docsim remove news a17 a18"},
                       {"See what has expired",
                        "docsim remove news --where \"date<2025-01-01\" --dry-run"}},
          .run = RunRemove};
}

}  // namespace docsim::cli
