#ifndef DOCSIM_CLI_COMMANDS_COMMON_H_
#define DOCSIM_CLI_COMMANDS_COMMON_H_

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "absl/status/statusor.h"
#include "cli/render/console.h"
#include "cli/render/copies.h"
#include "cli/usage/arguments.h"
#include "docsim/condition.h"
#include "docsim/index.h"
#include "docsim/input.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/writer.h"

// Steps that several commands take.

namespace docsim::cli {

// The latest commit of `index`, by default the first operand.
absl::StatusOr<Searcher> OpenSearcher(const Arguments& arguments,
                                      const std::optional<std::string>& index = std::nullopt);

// Those of the index, or without one, those of the flags.
absl::StatusOr<Settings> ChosenSettings(const Arguments& arguments);

// The operands after the index, read as records.
absl::StatusOr<DocumentReader> OpenRecords(const Arguments& arguments, InputOptions options);

// With --skip-bad, what warns of a bad record and counts it; else null.
std::function<void(const absl::Status&)> SkipBadRecords(const Arguments& arguments, uint64_t& count,
                                                        Console& console);

// The ids after the index, or --where. `command` is for the error if it has both or neither.
absl::StatusOr<Removal> ChosenDocuments(const Arguments& arguments, std::string_view command);

// By --json and --csv.
absl::StatusOr<Form> ChosenForm(const Arguments& arguments);

// The text of --text or --file, if one is given.
absl::StatusOr<std::optional<std::string>> ReadGivenText(const Arguments& arguments);

// For the options that bind a session, whose replies do not say what is wrong with them.
absl::Status CheckStandingOptions(const Index& index, const SearchOptions& options,
                                  Console& console);

// Prints Searcher::Warnings. An error in the conditions is left for their use to report.
void WarnOf(const Searcher& searcher, std::span<const Condition> where, Console& console);
void WarnOf(const Searcher& searcher, const SearchOptions& options, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_COMMANDS_COMMON_H_
