#include <unistd.h>

#include "absl/status/status.h"
#include "cli/commands/commands.h"
#include "cli/commands/common.h"
#include "cli/render/console.h"
#include "cli/render/hits.h"
#include "cli/session/session.h"
#include "cli/usage/arguments.h"
#include "cli/usage/command.h"
#include "docsim/index.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "service/option.h"
#include "service/options.h"

namespace docsim::cli {
namespace {

absl::Status RunQuery(const Arguments& arguments, Console& console) {
  for (const Option& alone : {service::kText, kFile, service::kRecord}) {
    RETURN_IF_ERROR(arguments.Exclusive(alone, {service::kId, service::kTitle}));
  }
  RETURN_IF_ERROR(arguments.Exclusive(service::kRecord, {service::kText, kFile}));
  const SearchOptions& options = arguments.options().search;
  ASSIGN_OR_RETURN(const Index index,
                   Index::Open(arguments.operands()[0], arguments.options().open));
  Query query = arguments.options().query;
  ASSIGN_OR_RETURN(query.text, ReadGivenText(arguments));
  RETURN_IF_ERROR(CheckStandingOptions(index, options, console));

  if (query.kinds() == 0) {
    if (arguments.Has(service::kUnlikeId) || arguments.Has(service::kUnlikeTitle))
      return UsageError(
          "a dislike needs something to be like: --id, --title, --text, --file or --record");
    SessionOptions session{.search = options,
                           .input = arguments.options().input,
                           .threads = arguments.options().threads,
                           .json = arguments.json()};
    for (const Option& option : service::kSearchOptions) {
      if (arguments.Has(option)) session.words[option.name] = arguments.WordsOf(option);
    }
    session.search.where.clear();
    session.search.scope = options.where;

    return isatty(STDIN_FILENO) != 0 ? RunPrompt(index, session, console)
                                     : RunPipe(index, session, console);
  }
  ASSIGN_OR_RETURN(const Searcher searcher, index.Latest());
  return SearchAndPrint(searcher, query, options, arguments.json(), console).status();
}

}  // namespace

Command QueryCommand() {
  return {
      .name = "query",
      .operands = "INDEX",
      .summary = "Find the documents most like a document or a text",
      .details =
          "Give --id, --title, --text, --file or --record. Several ids or titles stand for their "
          "mean, and "
          "are left out of the hits. With none of these the index stays open: a prompt on a "
          "terminal, and on a pipe one JSON reply for each line, with the flags as defaults. "
          "No request can lift a --where.",
      .options = service::Join(service::kQueryOptions, kFile, service::kSearchOptions,
                               service::kFileOptions),
      .examples =
          {{"Like a stored document, and why", "docsim query news --id a17 --explain"},
           {"Like a text, among recent ones",
            "docsim query news --text \"storm at sea\" --where \"date>=2025-03-01\""},
           {"A box of related stories",
            "docsim query news --id a17 -k 5 --same label --distinct 0.9 --recent date:30d"},
           {"From a program", "echo '{\"id\": \"a17\", \"k\": 3}' | docsim query news"}},
      .run = RunQuery};
}

}  // namespace docsim::cli
