#include <array>
#include <utility>

#include "base/utf8.h"
#include "docsim/browse.h"
#include "docsim/status_macros.h"
#include "index/search/context.h"
#include "index/search/hits.h"
#include "index/snapshot/selection.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

absl::StatusOr<std::vector<DocRef>> WithTitle(const Snapshot& snapshot, const DocSets& among,
                                              const std::string& part) {
  if (!IsUtf8(part)) return absl::InvalidArgumentError("the title is not valid UTF-8");
  const std::string folded = FoldCase(part);
  std::array<std::vector<DocRef>, 3> found;  // equal, at the start, within
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, snapshot.OpenReader(segment));
    for (const DocNumber number : among[segment].Members()) {
      ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
      const std::string title = FoldCase(names.title.value_or(""));
      const size_t at = title.find(folded);
      if (at != std::string::npos) found[at > 0 ? 2 : title != folded].push_back({segment, number});
    }
  }
  for (const size_t kind : {1, 2})
    found[0].insert(found[0].end(), found[kind].begin(), found[kind].end());
  return std::move(found[0]);
}

}  // namespace

absl::StatusOr<DocumentList> ListDocuments(const Searcher& searcher, const ListOptions& options) {
  const SearchContext& context = searcher.context();
  const SearchOptions showing = {.fields = options.fields, .scope = options.scope};
  RETURN_IF_ERROR(CheckFields(context, showing));
  ASSIGN_OR_RETURN(const auto selection, context.Select({options.where, options.scope}));
  if (options.limit == 0 && options.title.empty()) {
    DocumentList counted;
    for (const DocSet& members : selection->members) counted.total += members.Count();
    return counted;
  }
  ASSIGN_OR_RETURN(const std::vector<DocRef> all,
                   options.title.empty()
                       ? MembersOf(selection->members)
                       : WithTitle(context.snapshot(), selection->members, options.title));
  std::vector<ScoredDoc> page;
  for (size_t i = options.offset; i < all.size() && page.size() < options.limit; ++i)
    page.push_back({0, all[i].segment, all[i].number});
  SnapshotReader reader(context.snapshot());
  ASSIGN_OR_RETURN(std::vector<Hit> documents, DescribeHits(reader, page, showing));
  return DocumentList{all.size(), std::move(documents)};
}

absl::StatusOr<Census> TakeCensus(const Searcher& searcher, std::span<const Condition> scope) {
  ASSIGN_OR_RETURN(const auto selection, searcher.context().Select({.scope = scope}));
  Census census;
  ASSIGN_OR_RETURN(census.keys, searcher.Keys(scope));
  for (size_t segment = 0; segment < selection->members.size(); ++segment) {
    const size_t members = selection->members[segment].Count();
    census.documents += members;
    census.empty += members - selection->eligible[segment].Count();
  }
  return census;
}

absl::StatusOr<std::map<std::string, uint64_t>> CountLabels(const Searcher& searcher,
                                                            std::span<const Condition> scope) {
  ASSIGN_OR_RETURN(const auto selection, searcher.context().Select({.scope = scope}));
  std::map<std::string, uint64_t> counts;
  const auto count = [&](SegmentReader& reader, DocNumber number) -> absl::Status {
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
    if (names.label) ++counts[std::string(*names.label)];
    return absl::OkStatus();
  };
  RETURN_IF_ERROR(searcher.context().snapshot().ForEach(selection->members, count));
  return counts;
}

}  // namespace docsim
