#include "cli/render/evaluation.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/str_format.h"
#include "cli/render/hits.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "service/inert.h"
#include "service/json_line.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

using enum Column::Kind;

constexpr size_t kMostLabelsInGrid = 12;
constexpr size_t kMistakesShown = 15;

void PrintConfusionGrid(const Evaluation& evaluation, Console& console) {
  const std::vector<LabelFigures>& labels = evaluation.labels;
  std::vector<Column> columns = {{"label \\ classified as", kText, Style::kAccent}};
  for (const LabelFigures& label : labels) {
    columns.push_back({Truncate(service::Inert(label.label), 10), kNumber});
  }
  columns.push_back({"(none)", kNumber});
  Table table(std::move(columns));
  for (const LabelFigures& label : labels) {
    std::vector<std::string> cells(labels.size() + 2, "0");
    cells[0] = label.label;
    for (const ConfusionCell& cell : evaluation.confusion) {
      if (cell.label != label.label) continue;
      const auto predicted = std::ranges::find_if(
          labels, [&](const LabelFigures& other) { return other.label == cell.predicted; });
      cells[1 + (predicted - labels.begin())] = Thousands(cell.documents);
    }
    table.AddRow(std::move(cells));
  }
  table.Print(console);
}

void PrintCommonMistakes(std::vector<ConfusionCell> cells, Console& console) {
  std::erase_if(cells, [](const ConfusionCell& cell) { return cell.predicted == cell.label; });
  std::ranges::stable_sort(cells, std::greater(), &ConfusionCell::documents);
  cells.resize(std::min(cells.size(), kMistakesShown));
  Table table(
      {{"label", kText, Style::kAccent}, {"most often mistaken for"}, {"documents", kNumber}});
  for (const ConfusionCell& cell : cells) {
    table.AddRow({cell.label, cell.predicted.value_or("(none)"), Thousands(cell.documents)});
  }
  table.Print(console);
}

void PrintTables(const Evaluation& evaluation, size_t k, Console& console) {
  console.Line(absl::StrFormat("%s: precision at %d is %.3f, accuracy %.3f.",
                               Counted(evaluation.documents, "labelled document"), k,
                               evaluation.precision_at_k, evaluation.accuracy));
  console.Line("");
  Table table({{"label", kText, Style::kAccent},
               {"documents", kNumber},
               {absl::StrFormat("precision at %d", k), kNumber},
               {"precision", kNumber},
               {"recall", kNumber}});
  for (const LabelFigures& label : evaluation.labels) {
    table.AddRow({label.label, Thousands(label.documents), Decimal(label.precision_at_k),
                  Decimal(label.precision), Decimal(label.recall)});
  }
  table.Print(console);
  console.Line("");
  if (evaluation.labels.size() <= kMostLabelsInGrid) {
    PrintConfusionGrid(evaluation, console);
  } else {
    PrintCommonMistakes(evaluation.confusion, console);
  }
}

void PrintRetrieval(const Retrieval& figures, size_t k, Console& console) {
  console.Line(absl::StrFormat(
      "%s of %s %s%s.", Counted(figures.pairs, "known hit"), Thousands(figures.queries),
      figures.queries == 1 ? "query" : "queries",
      figures.missing > 0 ? "; " + Thousands(figures.missing) + " more left out" : ""));
  console.Line("");
  Table table = PropertyTable();
  table.AddRow({absl::StrFormat("nDCG at %d", k), Decimal(figures.ndcg)});
  table.AddRow({absl::StrFormat("recall at %d", k), Decimal(figures.recall_at_k)});
  table.AddRow({absl::StrFormat("precision at %d", k), Decimal(figures.precision_at_k)});
  table.AddRow({"first hit right", Decimal(figures.first_right)});
  table.AddRow({"mean reciprocal rank", Decimal(figures.mrr)});
  table.Print(console);
}

}  // namespace

double Trial::merit() const {
  const auto* const labels = std::get_if<Evaluation>(&figures);
  return labels != nullptr ? labels->precision_at_k : std::get<Retrieval>(figures).ndcg;
}

void PrintTrialJson(const Trial& trial, Preset preset, Console& console) {
  service::JsonLine json(console.buffer());
  if (const auto* const labels = std::get_if<Evaluation>(&trial.figures))
    return service::AppendEvaluation(*labels, trial.options, preset, json);
  service::AppendRetrieval(std::get<Retrieval>(trial.figures), trial.options, preset, json);
}

void PrintTrial(const Trial& trial, Console& console) {
  if (const auto* const labels = std::get_if<Evaluation>(&trial.figures))
    return PrintTables(*labels, trial.options.k, console);
  PrintRetrieval(std::get<Retrieval>(trial.figures), trial.options.k, console);
}

void PrintRanking(std::span<const Trial> trials, Preset preset, Console& console) {
  const bool has_labels = std::holds_alternative<Evaluation>(trials[0].figures);
  Table table({{"measure"},
               {"weighting"},
               {"with"},
               {absl::StrFormat("%s at %d", has_labels ? "precision" : "nDCG", trials[0].options.k),
                kNumber},
               {"", kFixed, Style::kBar},
               {has_labels ? "accuracy" : "first hit right", kNumber}});
  for (const Trial& trial : trials) {
    table.AddRow({std::string(Name(trial.options.measure)),
                  std::string(service::WeightingName(trial.options, preset).value_or("")),
                  trial.options.expand ? "--expand" : "", Decimal(trial.merit()),
                  Bar(trial.merit(), 10),
                  Decimal(has_labels ? std::get<Evaluation>(trial.figures).accuracy
                                     : std::get<Retrieval>(trial.figures).first_right)});
  }
  table.Print(console);
}

}  // namespace docsim::cli
