#ifndef DOCSIM_CLI_RENDER_HITS_H_
#define DOCSIM_CLI_RENDER_HITS_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "cli/render/console.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"

namespace docsim::cli {

// Those of `options.fields` that need a column of their own, beside the id, title and label.
std::vector<std::string> ExtraFields(const SearchOptions& options);

// A field, or the id, title or label. Empty if the hit lacks it.
std::string FieldValue(const Hit& hit, std::string_view key);

// A table. A hit that carries the field "text" gets a snippet of it.
void PrintHits(std::span<const Hit> hits, const SearchOptions& options, Console& console);

// Searches, and prints the hits as JSON or as a table with snippets.
absl::StatusOr<std::vector<Hit>> SearchAndPrint(const Searcher& searcher, const Query& query,
                                                SearchOptions options, bool json, Console& console);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_HITS_H_
