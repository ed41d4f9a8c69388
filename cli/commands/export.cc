#include <optional>
#include <string>

#include "absl/status/status.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/progress.h"
#include "cli/render/text.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/document.h"
#include "docsim/jobs.h"
#include "docsim/json.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

constexpr Option kMatrix{"matrix", Kind::kText, "DIR",
                         "Write matrix.mtx, terms.jsonl and ids.jsonl there"};

absl::Status RunExport(const Arguments& arguments, Console& console) {
  const std::optional<Weighting> weighting = arguments.options().search.weighting;
  ASSIGN_OR_RETURN(const Searcher searcher, OpenSearcher(arguments));
  const Stats stats = searcher.stats();
  if (const std::optional<std::string> folder = arguments.Get<std::string>(kMatrix)) {
    RETURN_IF_ERROR(ExportMatrix(searcher, *folder, weighting));
    if (arguments.json()) {
      service::JsonLine(console.buffer())
          .Count("documents", stats.documents)
          .Count("terms", stats.terms);
    } else {
      console.Line(absl::StrFormat("Wrote a matrix of %s by %s to %s.",
                                   Counted(stats.documents, "document"),
                                   Counted(stats.terms, "term"), *folder));
    }
    return absl::OkStatus();
  }
  Progress progress("Exporting", console);
  uint64_t done = 0;
  return searcher.ForEachDocument([&](const Document& document) {
    AppendJson(document, console.buffer());
    console.buffer() += '\n';
    ++done;
    progress.Update(done, done, stats.documents);
    return console.FlushIfFull();
  });
}

}  // namespace

Command ExportCommand() {
  return {.name = "export",
          .operands = "INDEX",
          .summary = "Print every document, or write the weighted matrix",
          .details =
              "Documents come as JSON Lines that add reads back. The matrix is in Matrix Market "
              "format, with a row for each document and a column for each term.",
          .options = {kMatrix, service::kWeighting},
          .examples = {{"All documents", "docsim export news > news.jsonl"},
                       {"For SciPy", "docsim export news --matrix out --weighting tfidf"}},
          .run = RunExport};
}

}  // namespace docsim::cli
