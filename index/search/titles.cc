#include "index/search/titles.h"

#include <algorithm>
#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "docsim/suggest.h"
#include "index/text/analyzer.h"

namespace docsim {
namespace {

constexpr size_t kListedIds = 20;

absl::Status ForEachTitle(const CommitView& view, const Documents& shown,
                          absl::FunctionRef<void(std::string_view)> visit) {
  return view.ForEach([&](SegmentReader& reader, DocRef document) -> absl::Status {
    if (!shown[document.segment].Has(document.number)) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Names names, reader.ReadNames(document.number));
    if (names.title) visit(*names.title);
    return absl::OkStatus();
  });
}

absl::Status NoSuchTitle(const CommitView& view, const std::string& title, const Documents& shown) {
  std::vector<std::string> titles;
  RETURN_IF_ERROR(
      ForEachTitle(view, shown, [&](std::string_view known) { titles.emplace_back(known); }));
  return absl::NotFoundError(absl::StrFormat(
      "no document has the title \"%s\".%s", title,
      titles.empty() ? " None has a title: use --id or --text." : DidYouMean(title, titles)));
}

absl::Status Ambiguous(ViewReader& reader, const std::string& title,
                       std::span<const DocRef> found) {
  std::vector<std::string> ids;
  for (const DocRef document : found) ids.emplace_back(reader.Id(document));
  std::ranges::sort(ids);
  if (ids.size() > kListedIds) {
    ids.resize(kListedIds);
    ids.emplace_back("...");
  }
  return absl::InvalidArgumentError(
      absl::StrFormat("%d documents have the title \"%s\". Choose one with --id: %s", found.size(),
                      title, absl::StrJoin(ids, ", ")));
}

}  // namespace

absl::StatusOr<DocRef> LocateTitle(ViewReader& reader, const std::string& title,
                                   const Selection* scope) {
  const CommitView& view = reader.view();
  ASSIGN_OR_RETURN(const auto all, view.Select({}));
  const uint32_t hash = HashTitle(title);
  const std::string folded = FoldCase(title);
  std::vector<DocRef> exact;
  std::vector<DocRef> loose;
  for (uint32_t segment = 0; segment < view.segments(); ++segment) {
    const std::span<const uint32_t> hashes = reader.TitleHashes(segment);
    for (auto at = hashes.begin(); (at = std::find(at, hashes.end(), hash)) != hashes.end(); ++at) {
      const DocRef document{segment, static_cast<DocNumber>(at - hashes.begin())};
      if (!all->members[segment].Has(document.number)) continue;
      const std::string_view stored = reader.NamesOf(document).title.value_or("");
      if (stored == title) exact.push_back(document);
      if (FoldCase(stored) == folded) loose.push_back(document);
    }
  }
  RETURN_IF_ERROR(reader.status());
  const Documents& shown = scope != nullptr ? scope->members : all->members;
  const auto is_hidden = [&](DocRef one) { return !shown[one.segment].Has(one.number); };
  if (!std::ranges::all_of(loose, is_hidden)) {
    std::erase_if(exact, is_hidden);
    std::erase_if(loose, is_hidden);
  }
  const std::vector<DocRef>& found = exact.empty() ? loose : exact;
  if (found.size() == 1) return found[0];
  return std::ranges::all_of(found, is_hidden) ? NoSuchTitle(view, title, shown)
                                               : Ambiguous(reader, title, found);
}

absl::StatusOr<std::vector<std::string>> CompleteTitle(const CommitView& view,
                                                       std::string_view prefix, size_t limit,
                                                       const Documents& shown) {
  const std::string folded = FoldCase(prefix);
  std::set<std::string> titles;
  RETURN_IF_ERROR(ForEachTitle(view, shown, [&](std::string_view title) {
    if (!FoldCase(title).starts_with(folded)) return;
    titles.emplace(title);
    if (titles.size() > limit) titles.erase(std::prev(titles.end()));
  }));
  return std::vector(titles.begin(), titles.end());
}

}  // namespace docsim
