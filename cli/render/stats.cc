#include "cli/render/stats.h"

#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "docsim/settings.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

std::string StopWordsName(const StopWords& stop_words) {
  if (stop_words.kind == StopWords::Kind::kCustom) return Counted(stop_words.words.size(), "word");
  return std::string(Name(stop_words.kind));
}

std::string RangeName(int least, int most) {
  if (most == 0) return "none";
  return least == most ? std::to_string(most) : absl::StrCat(least, " to ", most);
}

std::string CountsName(const KeyCounts& counts) {
  return counts.empty() ? "none" : absl::StrJoin(counts, ", ", absl::PairFormatter("="));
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
      .Count("edition", static_cast<int>(settings.edition))
      .NamedObject("settings");
  service::AppendSettings(settings, json);
  json.String("weighting", Name(DefaultWeighting(settings.preset))).EndObject();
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
  table.AddRow({"weights", CountsName(WeightsOf(settings))});
  table.AddRow({"tags", CountsName(settings.tags)});
  table.AddRow({"stop words", StopWordsName(settings.stop_words)});
  table.AddRow({"stem", settings.stem.empty() ? "none" : settings.stem});
  table.AddRow({"n-grams", RangeName(settings.min_ngrams, settings.ngrams)});
  table.AddRow({"characters", RangeName(settings.min_chars, settings.chars)});
  table.AddRow({"accents", settings.strip_accents ? "stripped" : "kept"});
  table.AddRow({"weighting", std::string(Name(DefaultWeighting(settings.preset)))});
  table.Print(console);
  if (settings.edition == Edition::kFirst) {
    console.Line("It finds words as docsim 1.0 did. `docsim reindex` brings the current rules.",
                 Style::kDim);
  }
}

}  // namespace

void PrintStats(const Stats& stats, bool as_json, Console& console) {
  (as_json ? PrintStatsJson : PrintStatsTable)(stats, console);
}

}  // namespace docsim::cli
