#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/input.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kFiles{.name = "files", .help = "A and B are files"};
constexpr Option kIndex{"index", Kind::kText, "INDEX", "A and B are ids in this index"};

absl::StatusOr<Comparison> CompareOperands(const Arguments& arguments) {
  const std::optional<Weighting> weighting = arguments.options().search.weighting;
  std::vector<std::string> pair = arguments.operands();
  if (const std::optional<std::string> index = arguments.Get<std::string>(kIndex)) {
    RETURN_IF_ERROR(arguments.Exclusive(kIndex, service::Join(kFiles, service::kSettingOptions)));
    ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments, index));
    return searcher.Compare(pair[0], pair[1], weighting);
  }

  if (arguments.Has(kFiles)) {
    for (std::string& operand : pair) {
      ASSIGN_OR_RETURN(operand, ReadText(operand, arguments.options().input));
    }
  }
  return Compare(pair[0], pair[1], Resolve(arguments.options().settings), weighting);
}

absl::Status RunCompare(const Arguments& arguments, Console& console) {
  ASSIGN_OR_RETURN(const Comparison comparison, CompareOperands(arguments));
  if (arguments.json()) {
    service::JsonLine(console.buffer())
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
          .options = service::Join(kFiles, kIndex, service::kWeighting, service::kSettingOptions,
                                   service::kFileOptions),
          .examples = {{"Two texts", "docsim compare \"red apple pie\" \"green apple pie\""},
                       {"Two files", "docsim compare --files draft.md final.md"},
                       {"Two stored documents", "docsim compare --index news a17 a18"}},
          .run = RunCompare};
}

}  // namespace docsim::cli
