#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/hits.h"
#include "cli/render/progress.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/jobs.h"
#include "docsim/matcher.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

constexpr Option kTextOrColumn{service::kText.name, Kind::kTexts, "TEXT",
                               "The text; with a PATH, a column of text"};

void PrintVerdict(const Classification& vote, Console& console) {
  if (vote.label) {
    console.Append(*vote.label, Style::kAccent);
    console.Line(absl::StrFormat(" (%.0f%% of the weight)", 100 * vote.confidence));
  } else {
    console.Line("no label: no labelled document is similar", Style::kDim);
  }
}

void PrintSums(std::span<const Hit> hits, Console& console) {
  constexpr size_t kShown = 5;
  std::map<std::string, double> by_label;
  for (const Hit& hit : hits) by_label[hit.label.value_or("")] += hit.weight.value_or(0);
  std::vector<std::pair<std::string, double>> sums(by_label.begin(), by_label.end());
  std::ranges::stable_sort(sums, std::greater(), [](const auto& sum) { return sum.second; });
  std::vector<std::string> parts;
  for (const auto& [label, sum] : std::span(sums).first(std::min(sums.size(), kShown)))
    parts.push_back(label + " " + Decimal(sum));
  console.Line(absl::StrFormat("The weights of %s add up to %s%s",
                               Counted(hits.size(), "neighbour"), absl::StrJoin(parts, ", "),
                               sums.size() > kShown ? ", ..." : "."));
}

void PrintEvidence(std::vector<Hit> hits, const SearchOptions& options, Console& console) {
  constexpr size_t kShown = 10;
  if (hits.empty()) return;
  PrintSums(hits, console);
  std::ranges::stable_sort(hits, std::greater(), &Hit::weight);
  const size_t shown = std::min(hits.size(), kShown);
  PrintHits(std::span(hits).first(shown), options, console);
  if (shown < hits.size())
    console.Line(absl::StrFormat("and %d more, of less weight", hits.size() - shown), Style::kDim);
}

absl::Status ClassifyRecords(const Arguments& arguments, const Searcher& searcher,
                             const SearchOptions& options, Console& console) {
  InputOptions input = arguments.options().input;
  input.columns.text = arguments.Get<service::Texts>(kTextOrColumn).value_or(service::Texts());
  ASSIGN_OR_RETURN(DocumentReader reader, OpenRecords(arguments, std::move(input)));
  Progress progress("Classifying", console);
  MissingValues missing(options);
  uint64_t records = 0;
  for (bool more = true; more;) {
    RecordBatch batch;
    while (more && !batch.is_full()) {
      ASSIGN_OR_RETURN(std::optional<Document> record, reader.Next());
      more = record.has_value();
      if (record) batch.Add(*std::move(record));
    }
    const std::vector<Query> queries = batch.Take();
    const auto print = [&](size_t i, const Classification& vote) {
      missing.Add(queries[i]);
      const std::string& id = queries[i].record.value().id;
      if (arguments.json()) {
        service::AppendVote(vote, options, service::JsonLine(console.buffer()).String("id", id));
      } else {
        console.Append(id + ": ");
        PrintVerdict(vote, console);
        if (options.explain) PrintEvidence(vote.hits, options, console);
      }
      return console.FlushIfFull();
    };
    RETURN_IF_ERROR(ClassifyEach(searcher, queries, options, print, {arguments.options().threads}));
    RETURN_IF_ERROR(console.Flush());
    records += queries.size();
    progress.Update(records, reader.report().bytes_read, reader.report().bytes_total);
  }
  for (const std::string& warning : reader.report().warnings) console.Warn(warning);
  if (const auto advice = missing.Advice()) console.Warn(*advice);
  return absl::OkStatus();
}

absl::Status RunClassify(const Arguments& arguments, Console& console) {
  const bool has_paths = arguments.operands().size() > 1;
  const auto texts = arguments.Get<service::Texts>(kTextOrColumn).value_or(service::Texts());
  if ((has_paths ? 1 : texts.size()) + arguments.Has(kFile) != 1) {
    return UsageError(
        "classify needs one --text, one --file, or paths of records. "
        "See `docsim classify --help`.");
  }
  const SearchOptions options = arguments.options().ForClassify();
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  WarnOf(searcher, options.where, console);
  if (has_paths) return ClassifyRecords(arguments, searcher, options, console);

  Query query;
  ASSIGN_OR_RETURN(query.text, texts.empty() ? ReadGivenText(arguments) : std::optional(texts[0]));
  ASSIGN_OR_RETURN(const std::vector<Classification> votes,
                   Classify(searcher, {&query, 1}, options, {.threads = 1}));
  if (const auto advice = searcher.Advice(query, !votes[0].hits.empty())) console.Warn(*advice);
  if (arguments.json()) {
    service::JsonLine json(console.buffer());
    service::AppendVote(votes[0], options, json);
  } else {
    PrintVerdict(votes[0], console);
    PrintEvidence(votes[0].hits, options, console);
  }
  return absl::OkStatus();
}

}  // namespace

Command ClassifyCommand() {
  return {.name = "classify",
          .operands = "INDEX [PATH...]",
          .max_operands = kAnyNumber,
          .summary = "Label new text from its nearest labelled documents",
          .details =
              "Under cosine a ridge regression weighs the neighbours; else each votes with its "
              "score. A text that is like no labelled document gets "
              "no label. A PATH is read as add reads it, and each of its records is classified.",
          .options = service::Join(kTextOrColumn, kFile, service::kClassifyOptions,
                                   service::kIdColumn, service::kTitleColumn, service::kFileOptions,
                                   service::kLayoutOptions, service::kLimit),
          .examples = {{"One text", "docsim classify news --text \"a late goal won the cup\""},
                       {"Every row of a file", "docsim classify news incoming.csv --json"}},
          .run = RunClassify};
}

}  // namespace docsim::cli
