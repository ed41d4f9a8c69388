#include "cli/commands/common.h"

#include <vector>

#include "cli/usage/command.h"
#include "docsim/index.h"
#include "docsim/status_macros.h"
#include "service/options.h"

namespace docsim::cli {

absl::StatusOr<Searcher> OpenSearcher(const Arguments& arguments,
                                      const std::optional<std::string>& index) {
  ASSIGN_OR_RETURN(const Index opened,
                   Index::Open(index ? *index : arguments.operands()[0], arguments.options().open));
  return opened.Latest();
}

absl::StatusOr<Settings> ChosenSettings(const Arguments& arguments) {
  if (arguments.operands().empty()) return Resolve(arguments.options().settings);
  for (const Option& option : service::kSettingOptions) {
    if (arguments.Has(option))
      return UsageError("an index has its own settings. Leave out %s, or the index.",
                        FlagOf(option));
  }
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  return searcher.settings();
}

absl::StatusOr<DocumentReader> OpenRecords(const Arguments& arguments, InputOptions options) {
  const std::vector<std::string>& operands = arguments.operands();
  return DocumentReader::Open({operands.begin() + 1, operands.end()}, std::move(options));
}

std::function<void(const absl::Status&)> SkipBadRecords(const Arguments& arguments, uint64_t& count,
                                                        Console& console) {
  if (!arguments.options().skip_bad) return nullptr;
  return [&count, &console](const absl::Status& status) {
    ++count;
    console.Warn(Message("skipped: ", status));
  };
}

absl::StatusOr<Removal> ChosenDocuments(const Arguments& arguments, std::string_view command) {
  const std::vector<std::string>& operands = arguments.operands();
  if (arguments.Has(service::kWhere) == (operands.size() > 1)) {
    return UsageError("%s needs either ids or --where. See `docsim %s --help`.", command, command);
  }
  return Removal{{operands.begin() + 1, operands.end()},
                 arguments.options().search.where,
                 arguments.options().missing_ok};
}

absl::StatusOr<Form> ChosenForm(const Arguments& arguments) {
  RETURN_IF_ERROR(arguments.Exclusive(kCsv, {kJson}));
  if (arguments.Has(kCsv)) return Form::kCsv;
  return arguments.json() ? Form::kJson : Form::kForPeople;
}

absl::StatusOr<std::optional<std::string>> ReadGivenText(const Arguments& arguments) {
  RETURN_IF_ERROR(arguments.Exclusive(service::kText, {kFile}));
  const auto file = arguments.Get<std::string>(kFile);
  if (!file) return arguments.options().query.text;
  ASSIGN_OR_RETURN(std::string text, ReadText(*file, arguments.options().input));
  return text;
}

absl::Status CheckStandingOptions(const Index& index, const SearchOptions& options,
                                  Console& console) {
  if (options.where.empty() && !options.recent) return absl::OkStatus();
  ASSIGN_OR_RETURN(const Searcher searcher, index.Latest());
  if (searcher.stats().documents > 0) RETURN_IF_ERROR(searcher.Warnings(options).status());
  WarnOf(searcher, options, console);
  return absl::OkStatus();
}

void WarnOf(const Searcher& searcher, std::span<const Condition> where, Console& console) {
  WarnOf(searcher, SearchOptions{.where = {where.begin(), where.end()}}, console);
}

void WarnOf(const Searcher& searcher, const SearchOptions& options, Console& console) {
  for (const std::string& warning : searcher.Warnings(options).value_or(service::Texts()))
    console.Warn(warning);
}

}  // namespace docsim::cli
