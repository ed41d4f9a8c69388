#include "index/search/commit_view.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "index/base/hash_table.h"
#include "index/base/parallel.h"
#include "index/search/workspace.h"

namespace docsim {
namespace {

constexpr size_t kColumns = static_cast<size_t>(LengthColumn::kBinarySquare) + 1;
constexpr uint64_t kFewTerms = 1 << 14;

uint64_t RetiredTerms(const proto::Commit& commit) { return commit.next_term() - commit.terms(); }

}  // namespace

struct CommitView::Workspaces {
  uint64_t retired_terms = 0;  // when they were new
  ObjectPool<Workspace> pool;
};

CommitView::CommitView(std::shared_ptr<const storage::Database> database)
    : database_(std::move(database)),
      idf_(database_.get()),
      columns_(kColumns * commit().segments_size()),
      spellings_(commit().next_term() / kTermsPerPage + 1) {}

absl::StatusOr<std::shared_ptr<const CommitView>> CommitView::Open(
    std::shared_ptr<const storage::Database> database, const OpenOptions& options,
    const CommitView* previous) {
  std::shared_ptr<CommitView> view(new CommitView(std::move(database)));
  HashMap<uint64_t, std::shared_ptr<SegmentCache>> kept;
  if (previous != nullptr && previous->commit().identity() == view->commit().identity()) {
    view->inherited_ = previous->inherited_;
    if (RetiredTerms(view->commit()) <=
        previous->workspaces_->retired_terms + std::max(view->commit().terms(), kFewTerms)) {
      view->workspaces_ = previous->workspaces_;
    }
    for (uint32_t i = 0; i < previous->segments(); ++i) {
      kept[previous->entry(i).id()] = previous->caches_[i];
    }
  } else {
    ASSIGN_OR_RETURN(Settings settings, LoadSettings(view->database()));
    ASSIGN_OR_RETURN(const MemoryBudget budget, MemoryBudget::Of(options.memory));
    view->inherited_.reset(new Inheritance{std::move(settings), budget,
                                           options.cache_bytes.value_or(budget.caches()),
                                           budget.words() / ThreadCount(0)});
  }
  if (!view->workspaces_) view->workspaces_.reset(new Workspaces{RetiredTerms(view->commit())});
  for (const proto::Commit::Segment& entry : view->commit().segments()) {
    const auto& cache = kept[entry.id()];
    view->caches_.push_back(cache ? cache : std::make_shared<SegmentCache>(entry));
  }
  view->largest_first_.resize(view->segments());
  std::iota(view->largest_first_.begin(), view->largest_first_.end(), 0);
  std::ranges::stable_sort(view->largest_first_, std::greater(),
                           [&](uint32_t segment) { return view->entry(segment).size(); });
  return view;
}

ObjectPool<Workspace>::Lease CommitView::BorrowWorkspace() const {
  ObjectPool<Workspace>::Lease work = workspaces_->pool.Borrow();
  work->counter.set_limit(inherited_->word_bytes);
  return work;
}

void CommitView::TrimCaches() const {
  if (++inherited_->trim_calls % caches_.size() != 0) return;
  try {
    SegmentCache::Trim(caches_, inherited_->cache_bytes);
  } catch (const std::bad_alloc&) {  // destructors call this
  }
}

absl::StatusOr<std::shared_ptr<const FieldColumn>> CommitView::KeyColumn(
    uint32_t segment, const std::string& key) const {
  if (auto column = cache(segment).FindColumn(key)) return column;
  auto column = cache(segment).ReadColumn(*database_, key);
  TrimCaches();
  return column;
}

absl::StatusOr<DocRef> CommitView::Locate(std::string_view id) const {
  ASSIGN_OR_RETURN(const auto location, FindDocument(*database_, HashId(commit(), id)));
  if (!location) return NoSuchDocument(id);
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    if (SegmentId{entry(segment).id()} == location->segment &&
        location->number < entry(segment).size()) {
      return DocRef{segment, location->number};
    }
  }
  return storage::Damaged("an id leads to no document");
}

std::string_view CommitView::Spelling(TermId term, absl::Status& error) const {
  const uint32_t number = term / kTermsPerPage;
  const Strings* page =
      spellings_.Get(number, error, [&] { return LoadSpellings(*database_, number); });
  if (page != nullptr && term % kTermsPerPage < page->size()) {
    if (const auto spelling = (*page)[term % kTermsPerPage]) return *spelling;
  }
  error.Update(storage::Damaged("a term has no spelling"));
  return {};
}

absl::Status CommitView::ForEach(
    absl::FunctionRef<absl::Status(SegmentReader&, DocRef)> visit) const {
  ASSIGN_OR_RETURN(const auto all, Select({}));
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(segment));
    for (const DocNumber number : all->members[segment].Members()) {
      RETURN_IF_ERROR(visit(reader, {segment, number}));
    }
  }
  return absl::OkStatus();
}

const float* CommitView::Column(uint32_t segment, LengthColumn column, absl::Status& error) const {
  const std::vector<float>* values =
      columns_.Get(kColumns * segment + static_cast<size_t>(column), error,
                   [&] { return LoadColumn(segment, column); });
  return values != nullptr ? values->data() : nullptr;
}

absl::StatusOr<std::vector<float>> CommitView::LoadColumn(uint32_t segment,
                                                          LengthColumn column) const {
  using enum LengthColumn;
  std::vector<float> values;
  if (column <= kInverseTfidf) {
    static_assert(kIdfWeightings[static_cast<size_t>(kInverseTfidf)] == Weighting::kTfidf);
    ASSIGN_OR_RETURN(values, LoadSquares(*database_, entry(segment), static_cast<uint8_t>(column)));
  } else {
    ASSIGN_OR_RETURN(const SegmentReader reader, OpenReader(segment));
    const bool counts = column == kInverseCount || column == kCountSquare;
    ASSIGN_OR_RETURN(values, reader.LoadColumn<float>(counts ? SegmentPart::kCountSquares
                                                             : SegmentPart::kTermCounts));
  }
  values.resize(ChunksFor(entry(segment).size()) * kChunk);
  // A document with terms has a length of at least 1.
  for (float& value : values) value = value < 1 ? 1 : value;
  if (column <= kInverseBinary) {
    for (float& value : values) value = 1 / std::sqrt(value);
  }
  return values;
}

}  // namespace docsim
