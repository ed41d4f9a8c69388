#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/hits.h"
#include "cli/render/progress.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/inert.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

using enum Column::Kind;

constexpr Option kCompare{.name = "compare",
                          .help = "Try every measure and weighting, and rank them"};
constexpr size_t kMostLabelsInGrid = 12;
constexpr size_t kMistakesShown = 15;

void PrintEvaluationJson(const Evaluation& evaluation, const SearchOptions& options, Preset preset,
                         Console& console) {
  service::JsonLine json(console.buffer());
  json.Count("documents", evaluation.documents)
      .Number("precision_at_k", evaluation.precision_at_k)
      .Number("accuracy", evaluation.accuracy)
      .Count("k", options.k)
      .String("measure", Name(options.measure))
      .StringOrNull("weighting", WeightingName(options, preset))
      .NamedObject("labels");
  for (const LabelFigures& label : evaluation.labels) {
    json.NamedObject(label.label)
        .Count("documents", label.documents)
        .Number("precision_at_k", label.precision_at_k)
        .Number("precision", label.precision)
        .Number("recall", label.recall)
        .EndObject();
  }
  json.EndObject().Array("confusion");
  for (const ConfusionCell& cell : evaluation.confusion) {
    json.Object().String("label", cell.label).StringOrNull("predicted", cell.predicted);
    json.Count("documents", cell.documents).EndObject();
  }
  json.EndArray();
}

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

struct Trial {
  SearchOptions options;
  Evaluation evaluation;
};

std::vector<Trial> EveryScoring(SearchOptions options) {
  std::vector<Trial> trials;
  std::vector<Measure> measures = Measures();
  const auto takes_weighting = [](Measure measure) { return !InfoOf(measure).compares_sets; };
  std::stable_partition(measures.begin(), measures.end(), takes_weighting);
  for (const Measure measure : measures) {
    options.measure = measure;
    for (const Weighting weighting : Weightings()) {
      options.weighting = weighting;
      trials.push_back({options});
      if (!takes_weighting(measure)) break;
    }
  }
  return trials;
}

void PrintRanking(std::span<const Trial> trials, Preset preset, Console& console) {
  Table table({{"measure"},
               {"weighting"},
               {absl::StrFormat("precision at %d", trials[0].options.k), kNumber},
               {"", kFixed, Style::kBar},
               {"accuracy", kNumber}});
  for (const auto& [options, evaluation] : trials) {
    table.AddRow({std::string(Name(options.measure)),
                  std::string(WeightingName(options, preset).value_or("")),
                  Decimal(evaluation.precision_at_k), Bar(evaluation.precision_at_k, 10),
                  Decimal(evaluation.accuracy)});
  }
  table.Print(console);
}

absl::Status RunEval(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(arguments.Exclusive(kCompare, {service::kMeasure, service::kWeighting,
                                                 service::kMinScore, service::kMaxDistance}));
  const SearchOptions& options = arguments.options().search;
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options.where, console);
  const Preset preset = searcher.settings().preset;
  std::vector<Trial> trials =
      arguments.Has(kCompare) ? EveryScoring(options) : std::vector<Trial>{{options}};

  Progress progress("Evaluating", console);
  for (size_t i = 0; i < trials.size(); ++i) {
    const auto report = [&](uint64_t done, uint64_t total) {
      progress.Update(i * total + done, i * total + done, trials.size() * total);
      return true;
    };
    ASSIGN_OR_RETURN(trials[i].evaluation,
                     Evaluate(searcher, trials[i].options, {arguments.options().threads, report}));
  }
  std::ranges::stable_sort(trials, std::greater(),
                           [](const Trial& trial) { return trial.evaluation.precision_at_k; });
  if (arguments.json()) {
    for (const Trial& trial : trials)
      PrintEvaluationJson(trial.evaluation, trial.options, preset, console);
  } else if (arguments.Has(kCompare)) {
    PrintRanking(trials, preset, console);
  } else {
    PrintTables(trials[0].evaluation, options.k, console);
  }
  return absl::OkStatus();
}

}  // namespace

Command EvalCommand() {
  return {.name = "eval",
          .operands = "INDEX",
          .summary = "Measure how well neighbours agree with the labels",
          .details =
              "Precision at k is the mean share of a document's k nearest labelled neighbours that "
              "carry its label. Accuracy is that of classify, with each document left out in turn.",
          .options = {service::kK, kCompare, service::kMeasure, service::kWeighting,
                      service::kMinScore, service::kMaxDistance, service::kWhere},
          .examples = {{"Figures for each label", "docsim eval news -k 5"},
                       {"Which scoring suits this data", "docsim eval news --compare"}},
          .run = RunEval};
}

}  // namespace docsim::cli
