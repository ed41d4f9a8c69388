#include "index/search/titles.h"

#include <algorithm>
#include <set>
#include <span>

#include "absl/functional/function_ref.h"
#include "absl/strings/ascii.h"
#include "absl/strings/str_join.h"
#include "base/ids.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "docsim/suggest.h"
#include "index/format/document_pages.h"
#include "index/format/segment_columns.h"
#include "index/format/segment_reader.h"
#include "index/text/fold.h"

namespace docsim {
namespace {

constexpr size_t kListedIds = 20;

absl::Status ForEachTitle(const Snapshot& snapshot, const DocSets& shown,
                          absl::FunctionRef<void(std::string_view)> visit) {
  return snapshot.ForEach(shown, [&](SegmentReader& reader, DocNumber number) -> absl::Status {
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
    if (names.title) visit(*names.title);
    return absl::OkStatus();
  });
}

absl::Status NoSuchTitle(const Snapshot& snapshot, const std::string& title, const DocSets& shown) {
  std::vector<std::string> titles;
  RETURN_IF_ERROR(
      ForEachTitle(snapshot, shown, [&](std::string_view known) { titles.emplace_back(known); }));
  const Message advice = titles.empty() ? Message(" None has a title: use ", OptionName{"id"},
                                                  " or ", OptionName{"text"}, ".")
                                        : Message(DidYouMean(title, titles));
  return MakeError(absl::StatusCode::kNotFound, "no document has the title \"", title, "\".",
                   advice);
}

absl::Status Ambiguous(SnapshotReader& reader, const std::string& title,
                       std::span<const DocRef> found) {
  std::vector<std::string> ids;
  for (const DocRef document : found) {
    ASSIGN_OR_RETURN(ids.emplace_back(), reader.Id(document));
  }
  std::ranges::sort(ids);
  if (ids.size() > kListedIds) {
    ids.resize(kListedIds);
    ids.emplace_back("...");
  }
  return BadArgument(found.size(), " documents have the title \"", title, "\". Choose one with ",
                     OptionName{"id"}, ": ", absl::StrJoin(ids, ", "));
}

}  // namespace

absl::StatusOr<std::vector<DocRef>> FindTitle(SnapshotReader& reader, const std::string& title,
                                              const Selection* scope) {
  const Snapshot& snapshot = reader.snapshot();
  ASSIGN_OR_RETURN(const auto all, snapshot.Live());
  const uint32_t hash = HashTitle(title);
  std::vector<DocRef> exact;
  std::vector<DocRef> in_any_case;
  std::vector<DocRef> with_any_spaces;
  for (uint32_t segment = 0; segment < snapshot.segments(); ++segment) {
    ASSIGN_OR_RETURN(const std::span<const uint32_t> hashes, reader.TitleHashes(segment));
    for (auto at = hashes.begin(); (at = std::find(at, hashes.end(), hash)) != hashes.end(); ++at) {
      const DocRef document{segment, ToDocNumber(at - hashes.begin())};
      if (!Has(all->members, document)) continue;
      ASSIGN_OR_RETURN(const Names names, reader.NamesOf(document));
      const std::string_view stored = names.title.value_or("");
      if (stored == title) exact.push_back(document);
      if (FoldCase(stored) == FoldCase(title)) in_any_case.push_back(document);
      if (PlainTitle(stored) == PlainTitle(title)) with_any_spaces.push_back(document);
    }
  }
  std::vector<DocRef>& loose = in_any_case.empty() ? with_any_spaces : in_any_case;
  const auto is_hidden = [&](DocRef one) { return scope != nullptr && !Has(scope->members, one); };
  if (!std::ranges::all_of(loose, is_hidden)) {
    std::erase_if(exact, is_hidden);
    std::erase_if(loose, is_hidden);
  }
  std::vector<DocRef>& found = exact.empty() ? loose : exact;
  if (found.size() > 1) std::erase_if(found, is_hidden);
  return std::move(found);
}

absl::StatusOr<DocRef> LocateTitle(SnapshotReader& reader, const std::string& title,
                                   const Selection* scope) {
  ASSIGN_OR_RETURN(const std::vector<DocRef> found, FindTitle(reader, title, scope));
  if (found.size() == 1) return found[0];
  if (!found.empty()) return Ambiguous(reader, title, found);
  ASSIGN_OR_RETURN(const auto all, reader.snapshot().Live());
  return NoSuchTitle(reader.snapshot(), title, scope != nullptr ? scope->members : all->members);
}

absl::StatusOr<std::vector<std::string>> CompleteTitle(const Snapshot& snapshot,
                                                       std::string_view prefix, size_t limit,
                                                       const DocSets& shown) {
  const std::string folded = FoldCase(prefix);
  std::set<std::string> titles;
  RETURN_IF_ERROR(ForEachTitle(snapshot, shown, [&](std::string_view title) {
    if (!FoldCase(title).starts_with(folded)) return;
    titles.emplace(title);
    if (titles.size() > limit) titles.erase(std::prev(titles.end()));
  }));
  return std::vector(titles.begin(), titles.end());
}

}  // namespace docsim
