#include "index/search/analysis_check.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

#include "base/ids.h"
#include "base/quote.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/format/doc_set.h"
#include "index/format/segment_reader.h"
#include "index/format/stored_settings.h"
#include "index/format/term_dictionary.h"
#include "index/snapshot/selection.h"
#include "index/text/analyzer.h"
#include "index/text/term_counter.h"

namespace docsim {

absl::StatusOr<bool> HasStoredTerms(const Snapshot& snapshot, const Document& document,
                                    SparseVector stored, DocumentCounter& counter) {
  const auto resolve = [&](std::string_view term) -> absl::StatusOr<TermCounter::Resolved> {
    ASSIGN_OR_RETURN(const std::optional<TermId> id, FindTerm(snapshot.database(), term));
    return TermCounter::Resolved{id.value_or(TermId{snapshot.commit().next_term()}),
                                 id.has_value()};
  };
  Vectors counted;
  RETURN_IF_ERROR(counter.Count(snapshot.settings(), document, {resolve}, counted));
  return std::ranges::equal(counted.terms, stored.terms) &&
         std::ranges::equal(counted.counts, stored.counts);
}

absl::Status RequireSameAnalysis(const Snapshot& snapshot) {
  std::string theirs;
  RETURN_IF_ERROR(LoadSettings(snapshot.database(), &theirs).status());
  const std::string ours = AnalysisVersion(snapshot.settings());
  if (theirs == ours) return absl::OkStatus();

  if (const absl::Status usable = Analyzer::Create(snapshot.settings()).status(); !usable.ok()) {
    return MakeError(absl::StatusCode::kFailedPrecondition,
                     "this docsim cannot use a setting of the index: ", usable,
                     ". Or give reindex ", OptionName{"stem", "none"});
  }

  ASSIGN_OR_RETURN(const auto live, snapshot.Live());
  DocSets unchecked = live->members;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    if (snapshot.cache(segment).has_our_terms) unchecked[segment] = DocSet();
  }
  DocumentCounter counter;
  counter.set_limit(snapshot.budget().words());
  RETURN_IF_ERROR(
      snapshot.ForEach(unchecked, [&](SegmentReader& reader, DocNumber number) -> absl::Status {
        ASSIGN_OR_RETURN(const Document document, reader.ReadDocument(number));
        ASSIGN_OR_RETURN(const SparseVector stored, reader.ReadVector(number));
        ASSIGN_OR_RETURN(const bool is_same, HasStoredTerms(snapshot, document, stored, counter));
        if (is_same) return absl::OkStatus();
        return MakeError(absl::StatusCode::kFailedPrecondition, "this docsim (", ours,
                         ") gives the document ", Quoted(document.id),
                         " other terms than the one that made the index (", theirs,
                         "). Nothing is lost: run reindex");
      }));
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment)
    snapshot.cache(segment).has_our_terms = true;
  return absl::OkStatus();
}

}  // namespace docsim
