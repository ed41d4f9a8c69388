#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/hash_table.h"
#include "base/parallel.h"
#include "docsim/message.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "docsim/writer.h"
#include "index/search/context.h"
#include "index/write/removal.h"

namespace docsim {
namespace {

absl::StatusOr<Removed> SelectByCondition(const Searcher& searcher, const Removal& removal) {
  absl::StatusOr<std::vector<std::string>> ids = searcher.Select(removal.where);
  if (absl::IsNotFound(ids.status()) && removal.missing_ok) {
    return Removed{.warnings = {std::string(ids.status().message())}};
  }
  RETURN_IF_ERROR(ids.status());
  ASSIGN_OR_RETURN(std::vector<std::string> warnings, searcher.Warnings(removal.where));
  return Removed{*std::move(ids), std::move(warnings)};
}

}  // namespace

absl::StatusOr<Removed> TakeAll(const Removal& removal, OpenCommit open, TakeId take) {
  if (!removal.where.empty()) {
    if (!removal.ids.empty()) return BadArgument("give either ids or ", OptionName{"where"});
    ASSIGN_OR_RETURN(const Searcher searcher, open());
    ASSIGN_OR_RETURN(Removed selected, SelectByCondition(searcher, removal));
    for (const std::string& id : selected.ids) RETURN_IF_ERROR(take(id));
    return selected;
  }
  Removed removed;
  HashSet<std::string_view> seen;
  for (const std::string& id : removal.ids) {
    if (!seen.insert(id).second) continue;
    absl::Status status = take(id);
    if (status.ok()) {
      removed.ids.push_back(id);
    } else if (!absl::IsNotFound(status)) {
      return status;
    } else if (!removal.missing_ok) {
      return MakeError(status.code(), status, " (nothing was changed; ",
                       OptionName{"missing_ok", OptionName::kOn}, " passes over such ids)");
    }
  }
  return removed;
}

absl::StatusOr<Removed> RemoveAll(Writer& writer, const Removal& removal, const Work& work) {
  uint64_t done = 0;
  return TakeAll(
      removal, [&] { return writer.Base(); },
      [&](const std::string& id) -> absl::Status {
        RETURN_IF_ERROR(ReportProgress(work, done++, removal.ids.size()));
        return writer.Remove(id);
      });
}

absl::StatusOr<Removed> PreviewRemoval(const Searcher& searcher, const Removal& removal) {
  return TakeAll(
      removal, [&] { return searcher; },
      [&](const std::string& id) { return searcher.context().snapshot().Locate(id).status(); });
}

}  // namespace docsim
