#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/records.h"
#include "cli/render/table.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/document.h"
#include "docsim/json.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"
#include "service/replies.h"

namespace docsim::cli {
namespace {

void PrintVector(std::string_view id, std::span<const WeightedTerm> terms, bool as_json,
                 Console& console) {
  if (as_json) {
    service::JsonLine json(console.buffer());
    service::AppendVector(id, terms, json);
    return;
  }
  if (terms.empty()) console.Line("The document has no terms.", Style::kDim);
  Table table({{"term"}, {"count", Column::Kind::kNumber}, {"weight", Column::Kind::kNumber}});
  for (const WeightedTerm& term : terms) {
    table.AddRow({Legible(term.term), Thousands(term.count), Decimal(term.weight, 6)});
  }
  table.Print(console);
}

absl::Status RunGet(const Arguments& arguments, Console& console) {
  const std::optional<Weighting> weighting = arguments.options().search.weighting;
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  const std::string& id = arguments.operands()[1];
  if (arguments.Has(kVector)) {
    ASSIGN_OR_RETURN(const std::vector<WeightedTerm> terms, searcher.Vector(id, weighting));
    PrintVector(id, terms, arguments.json(), console);
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const Document document, searcher.Get(id));
  if (arguments.json()) {
    AppendJson(document, console.buffer());
    console.Line("");
  } else {
    PrintDocument(document, console);
  }
  return absl::OkStatus();
}

}  // namespace

Command GetCommand() {
  return {.name = "get",
          .operands = "INDEX ID",
          .min_operands = 2,
          .max_operands = 2,
          .summary = "Show one document, or its vector",
          .options = {kVector, service::kWeighting},
          .examples = {{"The stored document", "docsim get news a17"},
                       {"Its terms, heaviest first", "docsim get news a17 --vector"}},
          .run = RunGet};
}

}  // namespace docsim::cli
