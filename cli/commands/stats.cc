#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"

namespace docsim::cli {
namespace {

std::string StopWordsName(const StopWords& stop_words) {
  if (stop_words.kind == StopWords::Kind::kCustom) return Counted(stop_words.words.size(), "word");
  return std::string(Name(stop_words.kind));
}

void PrintStatsJson(const Stats& stats, Console& console) {
  const Settings& settings = stats.settings;
  service::JsonLine json(console.buffer());
  json.Count("documents", stats.documents)
      .Count("empty", stats.empty)
      .Count("terms", stats.terms)
      .Count("bytes", stats.bytes)
      .Count("segments", stats.segments)
      .Count("generation", stats.generation)
      .String("commit", absl::StrFormat("%016x", stats.commit))
      .NamedObject("settings")
      .String("preset", Name(settings.preset));
  if (settings.stop_words.kind == StopWords::Kind::kCustom) {
    json.Strings("stop_words", settings.stop_words.words);
  } else {
    json.String("stop_words", StopWordsName(settings.stop_words));
  }
  json.StringOrNull("stem", settings.stem.empty() ? std::nullopt : std::optional(settings.stem))
      .Count("ngrams", settings.ngrams)
      .String("weighting", Name(DefaultWeighting(settings.preset)))
      .EndObject();
}

void PrintStatsTable(const Stats& stats, Console& console) {
  const Settings& settings = stats.settings;
  Table table = PropertyTable();
  table.AddRow({"documents", Thousands(stats.documents)});
  table.AddRow({"empty", Thousands(stats.empty)});
  table.AddRow({"terms", Thousands(stats.terms)});
  table.AddRow({"size", ByteSize(stats.bytes)});
  table.AddRow({"segments", Thousands(stats.segments)});
  table.AddRow({"commits", Thousands(stats.generation)});
  table.AddRow({"preset", std::string(Name(settings.preset))});
  table.AddRow({"stop words", StopWordsName(settings.stop_words)});
  table.AddRow({"stem", settings.stem.empty() ? "none" : settings.stem});
  table.AddRow({"n-grams", std::to_string(settings.ngrams)});
  table.AddRow({"weighting", std::string(Name(DefaultWeighting(settings.preset)))});
  table.Print(console);
}

absl::Status RunStats(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  (arguments.json() ? PrintStatsJson : PrintStatsTable)(searcher.stats(), console);
  return absl::OkStatus();
}

}  // namespace

Command StatsCommand() {
  return {.name = "stats",
          .operands = "INDEX",
          .summary = "Show the size and settings of an index",
          .examples = {{"For a script", "docsim stats news --json"}},
          .run = RunStats};
}

}  // namespace docsim::cli
