#include "cli/render/stats.h"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

using KeyUses = std::map<std::string, uint64_t>;

// The commonest first.
void AddKeyRows(const KeyUses& keys, Table& table) {
  constexpr size_t kMostShown = 50;
  std::vector<std::pair<std::string, uint64_t>> sorted(keys.begin(), keys.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& one) { return one.second; });
  for (size_t i = 0; i < std::min(sorted.size(), kMostShown); ++i) {
    table.AddRow({i == 0 ? "keys" : "",
                  absl::StrCat(sorted[i].first, " (", Thousands(sorted[i].second), ")")});
  }
  if (sorted.size() > kMostShown)
    table.AddRow({"", absl::StrCat("and ", Thousands(sorted.size() - kMostShown), " more")});
}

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

void PrintStatsTable(const Stats& stats, const KeyUses& keys, Console& console) {
  const Settings& settings = stats.settings;
  Table table = PropertyTable();
  table.AddRow({"documents", Thousands(stats.documents)});
  table.AddRow({"empty", Thousands(stats.empty)});
  table.AddRow({"terms", Thousands(stats.terms)});
  table.AddRow({"size", ByteSize(stats.bytes)});
  table.AddRow({"segments", Thousands(stats.segments)});
  table.AddRow({"commits", Thousands(stats.generation)});
  table.AddRow({"last commit", stats.time ? service::IsoTime(*stats.time) : "unknown"});
  table.AddRow({"preset", std::string(Name(settings.preset))});
  table.AddRow({"weights", CountsName(WeightsOf(settings))});
  table.AddRow({"tags", CountsName(settings.tags)});
  table.AddRow({"stop words", StopWordsName(settings.stop_words)});
  table.AddRow({"stem", settings.stem.empty() ? "none" : settings.stem});
  table.AddRow({"n-grams", RangeName(settings.min_ngrams, settings.ngrams)});
  table.AddRow({"characters", RangeName(settings.min_chars, settings.chars)});
  table.AddRow({"accents", settings.strip_accents ? "stripped" : "kept"});
  table.AddRow({"weighting", std::string(Name(DefaultWeighting(settings.preset)))});
  AddKeyRows(keys, table);
  table.Print(console);
  if (settings.edition == Edition::kFirst) {
    console.Line("It finds words as docsim 1.0 did. `docsim reindex` brings the current rules.",
                 Style::kDim);
  }
}

}  // namespace

absl::Status PrintStats(const Searcher& searcher, bool as_json, Console& console) {
  ASSIGN_OR_RETURN(const KeyUses keys, searcher.Keys());
  const Stats stats = searcher.stats();
  if (as_json) {
    service::JsonLine json(console.buffer());
    service::AppendStats(stats, {stats.documents, stats.empty, keys}, /*is_whole=*/true, json);
  } else {
    PrintStatsTable(stats, keys, console);
  }
  return absl::OkStatus();
}

}  // namespace docsim::cli
