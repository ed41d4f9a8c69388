#include "index/search/selection.h"

#include <set>

#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "docsim/suggest.h"
#include "index/search/commit_view.h"
#include "index/search/kernel.h"
#include "index/store/state.h"

namespace docsim {
namespace {

constexpr size_t kCacheBytes = 64 << 20;
constexpr size_t kLeastEntryBytes = 16 << 10;

absl::StatusOr<Selection> Everything(const CommitView& view) {
  Selection all;
  for (uint32_t segment = 0; segment < view.segments(); ++segment) {
    const uint32_t size = view.entry(segment).size();
    ASSIGN_OR_RETURN(const DocSet removed, LoadRemoved(view.database(), view.entry(segment)));
    DocSet& members = all.members.emplace_back(DocSet::All(size));
    members.EraseAll(removed);
    DocSet& eligible = all.eligible.emplace_back(members);
    eligible.Cover(ChunksFor(size) * kChunk);
    if (view.commit().empty() == 0) continue;
    ASSIGN_OR_RETURN(const SegmentReader reader, view.OpenReader(segment));
    ASSIGN_OR_RETURN(auto empty, reader.LoadColumn<uint64_t>(SegmentPart::kEmpty));
    eligible.EraseAll(DocSet(std::move(empty)));
  }
  return all;
}

// Keeps the documents that pass `test` or, without one, that have the key.
absl::Status Narrow(const CommitView& view, const std::string& key, const ValueTest* test,
                    Selection& selection) {
  for (uint32_t segment = 0; segment < view.segments(); ++segment) {
    ASSIGN_OR_RETURN(const auto column, view.cache(segment).Column(view.database(), key));
    const DocSet kept = test != nullptr ? column->Passing(*test) : column->present();
    selection.members[segment].KeepOnly(kept);
    selection.eligible[segment].KeepOnly(kept);
  }
  return absl::OkStatus();
}

absl::StatusOr<Selection> Compute(const CommitView& view, Filter filter) {
  if (filter.where.empty() && !filter.labelled) return Everything(view);
  ASSIGN_OR_RETURN(const auto all, view.Select({}));
  Selection selection = *all;
  if (filter.labelled) RETURN_IF_ERROR(Narrow(view, "label", nullptr, selection));
  for (const Condition& condition : filter.where) {
    ASSIGN_OR_RETURN(const ValueTest test, ValueTest::Of(condition));
    RETURN_IF_ERROR(RequireKey(view, condition.key));
    RETURN_IF_ERROR(Narrow(view, condition.key, &test, selection));
  }
  return selection;
}

// The keys of a sample of the documents.
absl::StatusOr<std::vector<std::string>> SomeKeys(const CommitView& view, const Selection& all) {
  constexpr size_t kSample = 200;
  std::set<std::string> keys = {"id"};
  for (uint32_t segment = 0; segment < view.segments(); ++segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, view.OpenReader(segment));
    std::vector<DocNumber> numbers = all.members[segment].Members();
    numbers.resize(std::min(numbers.size(), kSample));
    for (const DocNumber number : numbers) {
      ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
      if (names.title) keys.insert("title");
      if (names.label) keys.insert("label");
      ASSIGN_OR_RETURN(const std::vector<Field> fields, reader.ReadFields(number));
      for (const Field& field : fields) keys.insert(field.key);
    }
  }
  return std::vector(keys.begin(), keys.end());
}

}  // namespace

std::vector<DocRef> Selection::Members() const {
  std::vector<DocRef> all;
  for (uint32_t segment = 0; segment < members.size(); ++segment) {
    for (const DocNumber number : members[segment].Members()) all.push_back({segment, number});
  }
  return all;
}

absl::StatusOr<std::shared_ptr<const Selection>> Selections::Get(const CommitView& view,
                                                                 Filter filter) {
  std::string name = filter.labelled ? "labelled" : "";
  for (const Condition& condition : filter.where) {
    absl::StrAppend(&name, " ", condition.key.size(), " ", condition.key,
                    static_cast<int>(condition.op), condition.value.size(), " ", condition.value);
  }
  {
    const std::lock_guard lock(mutex_);
    if (const auto known = known_.find(name); known != known_.end()) return known->second;
  }
  ASSIGN_OR_RETURN(Selection selection, Compute(view, filter));
  const size_t entry_bytes = std::max<size_t>(view.commit().documents() / 4, kLeastEntryBytes);
  const std::lock_guard lock(mutex_);
  if (known_.size() * entry_bytes > kCacheBytes) known_.clear();
  return known_[name] = std::make_shared<const Selection>(std::move(selection));
}

absl::Status RequireKey(const CommitView& view, const std::string& key) {
  ASSIGN_OR_RETURN(const auto all, view.Select({}));
  for (uint32_t segment = 0; segment < view.segments(); ++segment) {
    ASSIGN_OR_RETURN(const auto column, view.cache(segment).Column(view.database(), key));
    DocSet having = column->present();
    having.KeepOnly(all->members[segment]);
    if (!having.empty()) return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const std::vector<std::string> keys, SomeKeys(view, *all));
  return absl::NotFoundError(absl::StrFormat("no document has the key \"%s\".%s Keys in use: %s",
                                             key, DidYouMean(key, keys),
                                             absl::StrJoin(keys, ", ")));
}

}  // namespace docsim
