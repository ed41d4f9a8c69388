#include "cli/render/hits.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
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

// Age can leave little of a score.
std::string Small(double number) {
  return number > 0 && number < 0.001 ? absl::StrFormat("%.1e", number) : Decimal(number);
}

// The first few with their contributions.
std::string Listed(std::span<const SharedTerm> terms) {
  const size_t shown = std::min(terms.size(), kTermsShown);
  std::string text;
  for (const SharedTerm& term : terms.first(shown)) {
    absl::StrAppendFormat(&text, "%s%s %s", text.empty() ? "" : ", ", Legible(term.term),
                          Small(term.contribution));
  }
  if (shown < terms.size()) absl::StrAppendFormat(&text, ", %d more", terms.size() - shown);
  return text;
}

void AddReasons(const Reasons& reasons, const SearchOptions& options, Table& table) {
  const auto note = [&](const std::string& text) { table.AddNote(text, Style::kAccent); };
  if (!reasons.same.empty())
    note(absl::StrFormat("same %s: %s", absl::StrJoin(options.same, " and "),
                         absl::StrJoin(reasons.same, ", ")));
  if (const auto& age = reasons.recent) {
    note(absl::StrFormat("%s%.1f days old, so its similarity is multiplied by %.3g",
                         age->is_dated ? "" : "no date: it counts as ", age->days, age->factor));
  }
  if (reasons.expand) note("found by the second search: " + Listed(reasons.expand->terms));
  const size_t copies = reasons.passed_over.size();
  for (const Copy& copy : std::span(reasons.passed_over).first(std::min(copies, kTermsShown)))
    note(absl::StrFormat("skipped above: %s, a copy (%.3f) of %s", copy.id, copy.score,
                         copy.similar_to));
  if (copies > kTermsShown)
    note(absl::StrFormat("skipped above: %d more copies", copies - kTermsShown));
}

std::string DecimalIf(std::optional<double> number) { return number ? Decimal(*number) : ""; }

}  // namespace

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

void PrintHits(std::span<const Hit> hits, const SearchOptions& options, Console& console) {
  if (hits.empty()) {
    console.Line(options.offset > 0 ? "No more similar documents." : "No similar documents.",
                 Style::kDim);
    return;
  }
  using enum Column::Kind;
  std::vector<Column> columns = {{"#", kNumber, Style::kDim},
                                 {std::string(service::ScoreName(options.measure)), kNumber},
                                 {"", kFixed, Style::kBar},
                                 {"similarity", kNumber},
                                 {"weight", kNumber},
                                 {"title", kText, Style::kBold},
                                 {"label", kText, Style::kAccent},
                                 {"id", kText}};
  std::vector<std::string> fields = ExtraFields(options);
  std::erase(fields, kTextField);
  for (const std::string& key : fields) columns.push_back({key});

  Table table(std::move(columns));
  size_t rank = options.offset;
  for (const Hit& hit : hits) {
    // A distance has no upper end to fill a bar to, and age leaves too little to see.
    const bool has_bar = !InfoOf(options.measure).is_distance && !options.recent;
    std::vector<std::string> cells = {std::to_string(++rank),
                                      options.recent ? Small(hit.score) : Decimal(hit.score),
                                      has_bar ? Bar(hit.score, kBarColumns) : "",
                                      DecimalIf(hit.similarity),
                                      DecimalIf(hit.weight),
                                      hit.title.value_or(""),
                                      hit.label.value_or(""),
                                      hit.id};
    for (const std::string& key : fields) cells.push_back(FieldValue(hit, key));
    table.AddRow(std::move(cells));
    table.AddNote(Snippet(hit), Style::kDim);
    table.AddNote(Listed(hit.terms), Style::kAccent);
    if (hit.reasons != nullptr) AddReasons(*hit.reasons, options, table);
  }
  table.Print(console);
  if (options.expand && rank > 3)
    console.Line("From 4 on, the order is that of the second search, not of the scores.",
                 Style::kDim);
}

absl::StatusOr<std::vector<Hit>> SearchAndPrint(const Searcher& searcher, const Query& query,
                                                SearchOptions options, bool json,
                                                Console& console) {
  if (!json && !std::ranges::contains(options.fields, kTextField)) {
    options.fields.emplace_back(kTextField);
  }
  ASSIGN_OR_RETURN(std::vector<Hit> hits, searcher.Search(query, options));
  if (const auto advice = searcher.Advice(query, !hits.empty() || options.offset > 0, options))
    console.Warn(*advice);
  if (json) {
    service::JsonLine line(console.buffer());
    service::AppendHits(hits, options, line);
  } else {
    PrintHits(hits, options, console);
  }
  return hits;
}

}  // namespace docsim::cli
