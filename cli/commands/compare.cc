#include "cli/commands/commands.h"
#include "cli/render/table.h"
#include "cli/usage/flags.h"

namespace docsim::cli {
namespace {

constexpr Flag kFiles{"--files", "", "A and B are files"};
constexpr Flag kIndex{"--index", "INDEX", "A and B are ids in this index"};

absl::StatusOr<Comparison> CompareOperands(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const auto weighting, arguments.Parsed(kWeighting, ParseWeighting));
  std::vector<std::string> pair = arguments.operands();
  if (const std::optional<std::string> index = arguments.Text(kIndex)) {
    RETURN_IF_ERROR(arguments.Exclusive(kIndex, {kFiles, kPreset, kStopWords, kStem, kNgrams}));
    ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments, index));
    return searcher.Compare(pair[0], pair[1], weighting);
  }
  ASSIGN_OR_RETURN(const SettingsRequest settings, ReadSettings(arguments));
  if (arguments.Has(kFiles)) {
    ASSIGN_OR_RETURN(const InputOptions input, ReadFileOptions(arguments));
    for (std::string& operand : pair) {
      ASSIGN_OR_RETURN(operand, ReadText(operand, input));
    }
  }
  return Compare(pair[0], pair[1], Resolve(settings), weighting);
}

absl::Status RunCompare(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Comparison comparison, CompareOperands(arguments));
  if (arguments.json()) {
    JsonLine(console.buffer())
        .Number("cosine", comparison.cosine)
        .Number("euclidean", comparison.euclidean)
        .Number("jaccard", comparison.jaccard);
    return absl::OkStatus();
  }
  Table table = PropertyTable();
  table.AddRow({"cosine", Decimal(comparison.cosine, 6)});
  table.AddRow({"euclidean", Decimal(comparison.euclidean, 6)});
  table.AddRow({"jaccard", Decimal(comparison.jaccard, 6)});
  table.Print(console);
  return absl::OkStatus();
}

}  // namespace

Command CompareCommand() {
  return {.name = "compare",
          .operands = "A B",
          .min_operands = 2,
          .max_operands = 2,
          .summary = "Compare two texts, files or stored documents",
          .details = "Without --index, the two are the whole collection.",
          .flags = {kFiles, kIndex, kWeighting, kPreset, kStopWords, kStem, kNgrams, kFormat,
                    kEncoding},
          .examples = {{"Two texts", "docsim compare \"red apple pie\" \"green apple pie\""},
                       {"Two files", "docsim compare --files draft.md final.md"},
                       {"Two stored documents", "docsim compare --index news a17 a18"}},
          .run = RunCompare};
}

}  // namespace docsim::cli
