#include "cli/render/hits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "docsim/document.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

constexpr std::string_view kTextField = "text";
constexpr size_t kBarColumns = 8;
constexpr size_t kSnippetBytes = 2000;  // more than a line holds
constexpr size_t kTermsShown = 5;

std::string Snippet(const Hit& hit) {
  std::string snippet = FieldValue(hit, kTextField);
  absl::RemoveExtraAsciiWhitespace(&snippet);
  return std::string(WholeCharacters(snippet, kSnippetBytes));
}

}  // namespace

std::optional<std::string_view> WeightingName(const SearchOptions& options, Preset preset) {
  if (InfoOf(options.measure).compares_sets) return std::nullopt;
  return Name(options.weighting.value_or(DefaultWeighting(preset)));
}

std::vector<std::string> ExtraFields(const SearchOptions& options) {
  std::vector<std::string> fields = options.fields;
  std::erase_if(fields, IsNameKey);
  return fields;
}

std::string FieldValue(const Hit& hit, std::string_view key) {
  if (key == "id") return hit.id;
  if (key == "title" || key == "label")
    return (key == "title" ? hit.title : hit.label).value_or("");
  const auto field = std::ranges::find(hit.fields, key, &Field::key);
  return field == hit.fields.end() ? "" : field->value;
}

std::string Explanation(const Hit& hit) {
  const size_t shown = std::min(hit.terms.size(), kTermsShown);
  std::string text;
  for (const SharedTerm& term : std::span(hit.terms).first(shown)) {
    absl::StrAppendFormat(&text, "%s%s %.3f", text.empty() ? "" : ", ", Legible(term.term),
                          term.contribution);
  }
  if (shown < hit.terms.size()) absl::StrAppendFormat(&text, ", %d more", hit.terms.size() - shown);
  return text;
}

void PrintHits(std::span<const Hit> hits, const SearchOptions& options, Console& console) {
  if (hits.empty()) {
    console.Line("No similar documents.", Style::kDim);
    return;
  }
  using enum Column::Kind;
  std::vector<Column> columns = {
      {"#", kNumber, Style::kDim},      {std::string(service::ScoreName(options.measure)), kNumber},
      {"", kFixed, Style::kBar},        {"title", kText, Style::kBold},
      {"label", kText, Style::kAccent}, {"id", kText}};
  std::vector<std::string> fields = ExtraFields(options);
  std::erase(fields, kTextField);
  for (const std::string& key : fields) columns.push_back({key});

  Table table(std::move(columns));
  size_t rank = 0;
  for (const Hit& hit : hits) {
    // A distance has no upper end to fill a bar to.
    const bool has_bar = !InfoOf(options.measure).is_distance;
    std::vector<std::string> cells = {
        std::to_string(++rank), Decimal(hit.score),     has_bar ? Bar(hit.score, kBarColumns) : "",
        hit.title.value_or(""), hit.label.value_or(""), hit.id};
    for (const std::string& key : fields) cells.push_back(FieldValue(hit, key));
    table.AddRow(std::move(cells));
    table.AddNote(Snippet(hit), Style::kDim);
    table.AddNote(Explanation(hit), Style::kAccent);
  }
  table.Print(console);
}

absl::StatusOr<std::vector<Hit>> SearchAndPrint(const Searcher& searcher, const Query& query,
                                                SearchOptions options, bool json,
                                                Console& console) {
  if (!json && std::ranges::count(options.fields, kTextField) == 0) {
    options.fields.emplace_back(kTextField);
  }
  ASSIGN_OR_RETURN(std::vector<Hit> hits, searcher.Search(query, options));
  if (const auto advice = searcher.Advice(query, !hits.empty())) console.Warn(*advice);
  if (json) {
    service::JsonLine line(console.buffer());
    service::AppendHits(hits, options, line);
  } else {
    PrintHits(hits, options, console);
  }
  return hits;
}

}  // namespace docsim::cli
