#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/evaluation.h"
#include "cli/render/progress.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/input.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/truth.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kCompare{.name = "compare",
                          .help = "Try every measure and weighting, and --expand, and rank them"};
constexpr Option kTruth{"truth", Kind::kText, "FILE", "Judge by these known pairs, not by labels"};

std::vector<Trial> EveryScoring(const SearchOptions& given) {
  std::vector<Trial> trials;
  std::vector<Measure> measures = Measures();
  const auto takes_weighting = [](Measure measure) { return !InfoOf(measure).compares_sets; };
  std::stable_partition(measures.begin(), measures.end(), takes_weighting);
  for (const Measure measure : measures) {
    if (given.recent && InfoOf(measure).is_distance) continue;
    for (const Weighting weighting : Weightings()) {
      SearchOptions& options = trials.emplace_back(Trial{given}).options;
      options.measure = measure;
      options.weighting = weighting;
      if (!takes_weighting(measure)) break;
    }
  }
  trials.emplace_back(Trial{given}).options.expand = true;
  return trials;
}

// The records of the operands are the queries, if there are any.
absl::StatusOr<TruthOptions> ChosenQueries(const Arguments& arguments, Console& console) {
  TruthOptions options{.missing_ok = arguments.options().missing_ok};
  if (arguments.operands().size() == 1) return options;
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, arguments.options().input));
  RETURN_IF_ERROR(ForEachRecord(reader, nullptr, [&](absl::StatusOr<Document> record) {
    if (!record.ok()) return record.status();
    const absl::Status status = options.AddRecord(*std::move(record));
    return status.ok() ? status : At(reader.Location(), status);
  }));
  for (const std::string& warning : reader.report().warnings) console.Warn(warning);
  if (!options.records) return UsageError("the paths hold no record to ask");
  return options;
}

absl::Status CheckEvalFlags(const Arguments& arguments) {
  const bool has_paths = arguments.operands().size() > 1;
  if ((has_paths || arguments.Has(service::kMissingOk)) && !arguments.Has(kTruth))
    return UsageError("%s only for --truth",
                      has_paths ? "paths of records are" : "--missing-ok is");
  for (const Option& option : service::kRecordOptions) {
    if (arguments.Has(option) && !has_paths)
      return UsageError("%s is only for paths of records", FlagOf(option));
  }
  return arguments.Exclusive(kCompare, {service::kMeasure, service::kWeighting, service::kMinScore,
                                        service::kMaxDistance, service::kExpand});
}

absl::Status RunEval(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(CheckEvalFlags(arguments));
  const SearchOptions& options = arguments.options().search;
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options, console);
  ASSIGN_OR_RETURN(const TruthOptions queries, ChosenQueries(arguments, console));
  MissingValues missing(options);
  if (queries.records) {
    for (const auto& [id, record] : *queries.records) missing.Add(record);
  } else {
    RETURN_IF_ERROR(missing.AddAll(searcher));
  }
  if (const auto advice = missing.Advice()) console.Warn(*advice);
  std::optional<KnownPairs> truth;
  if (const auto file = arguments.Get<std::string>(kTruth)) {
    ASSIGN_OR_RETURN(truth, ReadTruth(searcher, *file, queries));
  }
  std::vector<Trial> trials = {{options}};
  if (arguments.Has(kCompare)) trials = EveryScoring(options);

  Progress progress("Evaluating", console);
  for (size_t i = 0; i < trials.size(); ++i) {
    const Work work{arguments.options().threads, [&](uint64_t done, uint64_t total) {
                      progress.Update(i * total + done, i * total + done, trials.size() * total);
                      return true;
                    }};
    if (truth) {
      ASSIGN_OR_RETURN(trials[i].figures,
                       EvaluateTruth(searcher, *truth, trials[i].options, queries, work));
    } else {
      ASSIGN_OR_RETURN(trials[i].figures, Evaluate(searcher, trials[i].options, work));
    }
  }
  std::ranges::stable_sort(trials, std::greater(), &Trial::merit);
  const Preset preset = searcher.settings().preset;
  if (arguments.json()) {
    for (const Trial& trial : trials) PrintTrialJson(trial, preset, console);
  } else if (arguments.Has(kCompare)) {
    PrintRanking(trials, preset, console);
  } else {
    PrintTrial(trials[0], console);
  }
  return absl::OkStatus();
}

}  // namespace

Command EvalCommand() {
  return {.name = "eval",
          .operands = "INDEX [PATH...]",
          .max_operands = kAnyNumber,
          .summary = "Measure how well neighbours agree with labels or known pairs",
          .details =
              "Precision at k is the mean share of a document's k nearest labelled neighbours that "
              "carry its label. Accuracy is that of classify, with each document left out in turn. "
              "The file of --truth has records with \"id\" and \"relevant\", or a pair of ids in "
              "each row. "
              "With a PATH, the queries are its records, as in match.",
          .options = service::Join(
              service::kEvalOptions, kCompare, kTruth,
              service::kMissingOk.WithHelp("Leave out known pairs with an id that is not there"),
              service::kRecordOptions),
          .examples = {{"Figures for each label", "docsim eval news -k 5"},
                       {"Which scoring suits this data", "docsim eval news --compare"},
                       {"How often a known match comes first",
                        "docsim eval firms invoices.csv --text payee --truth checked.csv"}},
          .run = RunEval};
}

}  // namespace docsim::cli
