#include <unistd.h>

#include "cli/commands/commands.h"
#include "cli/render/hits.h"
#include "cli/session/session.h"
#include "cli/usage/flags.h"
#include "docsim/index.h"

namespace docsim::cli {
namespace {

absl::Status RunQuery(const Arguments& arguments, Console& console) {
  RETURN_IF_ERROR(arguments.Exclusive(kText, {kId, kTitle}));
  RETURN_IF_ERROR(arguments.Exclusive(kFile, {kId, kTitle}));
  ASSIGN_OR_RETURN(const SearchOptions options, ReadSearchOptions(arguments));
  ASSIGN_OR_RETURN(const Index index,
                   Index::Open(arguments.operands()[0], {.memory = arguments.memory()}));
  Query query{.ids = arguments.All(kId), .titles = arguments.All(kTitle)};
  ASSIGN_OR_RETURN(query.text, ReadGivenText(arguments));
  if (!options.where.empty()) {
    ASSIGN_OR_RETURN(const Searcher searcher, index.Latest());
    // A session's replies do not say what is wrong with its own conditions.
    if (searcher.stats().documents > 0) RETURN_IF_ERROR(searcher.Warnings(options.where).status());
    WarnOf(searcher, options.where, console);
  }

  if (!query.text && query.ids.empty() && query.titles.empty()) {
    SessionOptions session{
        .search = options, .threads = arguments.threads(), .json = arguments.json()};
    session.search.where.clear();
    session.search.scope = options.where;
    ASSIGN_OR_RETURN(session.input, ReadFileOptions(arguments));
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
          "Give --id, --title, --text or --file. Several ids or titles stand for their mean, and "
          "are left out of the hits. With none of these the index stays open: a prompt on a "
          "terminal, and on a pipe one JSON reply for each line, with the flags as defaults. "
          "No request can lift a --where.",
      .flags = {kId, kTitle, kText, kFile, kK, kMeasure, kWeighting, kMinScore, kMaxDistance,
                kWhere, kFields, kExplain, kFormat, kEncoding},
      .examples = {{"Like a stored document, and why", "docsim query news --id a17 --explain"},
                   {"Like a text, among recent ones",
                    "docsim query news --text \"storm at sea\" --where \"date>=2025-03-01\""},
                   {"From a program", "echo '{\"id\": \"a17\", \"k\": 3}' | docsim query news"}},
      .run = RunQuery};
}

}  // namespace docsim::cli
