#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "docsim/dedupe.h"
#include "docsim/status_macros.h"
#include "index/filter/slips.h"
#include "index/format/segment_reader.h"
#include "index/jobs/copies.h"
#include "index/jobs/preference.h"
#include "index/search/context.h"
#include "index/search/criteria.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/text/analyzer.h"

namespace docsim {

absl::StatusOr<std::vector<Copy>> ListCopies(const Searcher& searcher,
                                             const DuplicateOptions& options,
                                             const Preference& keep, const Work& work) {
  const SearchContext& context = searcher.context();
  const Snapshot& snapshot = context.snapshot();
  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::OfPairs(context, options));
  RETURN_IF_ERROR(RefuseSlips(snapshot, options.where));
  ASSIGN_OR_RETURN(const std::vector<DocRef> order,
                   InOrderOfPreference(snapshot, criteria.selection->members, keep));
  ASSIGN_OR_RETURN(Analyzer analyzer, Analyzer::Create(snapshot.settings()));
  std::vector<std::optional<SegmentReader>> texts(snapshot.segments());
  std::vector<Copy> copies;
  const auto list = [&](DocRef copy, const ScoredDoc& kept) -> absl::StatusOr<bool> {
    std::optional<SegmentReader>& segment = texts[copy.segment];
    if (!segment) {
      ASSIGN_OR_RETURN(segment, snapshot.OpenReader(copy.segment));
    }
    ASSIGN_OR_RETURN(const std::string_view text, segment->ReadText(copy.number));
    if (keep.spares_textless && !analyzer.HasTerms(text)) return false;
    SnapshotReader reader(snapshot);
    ASSIGN_OR_RETURN(const std::string_view id, reader.Id(copy));
    ASSIGN_OR_RETURN(const std::string_view similar_to, reader.Id(kept.document()));
    copies.push_back({std::string(id), std::string(similar_to), kept.value});
    return true;
  };
  RETURN_IF_ERROR(FindCopies(context, criteria, order, work, list));
  return copies;
}

}  // namespace docsim
