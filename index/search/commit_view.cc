#include "index/search/commit_view.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "absl/container/flat_hash_map.h"
#include "index/search/workspace.h"

namespace docsim {
namespace {

constexpr size_t kColumns = static_cast<size_t>(LengthColumn::kBinarySquare) + 1;

}  // namespace

CommitView::CommitView(std::shared_ptr<const storage::Database> database)
    : database_(std::move(database)),
      idf_(database_.get()),
      columns_(kColumns * commit().segments_size()),
      spellings_(commit().next_term() / kTermsPerPage + 1) {}

absl::StatusOr<std::shared_ptr<const CommitView>> CommitView::Open(
    std::shared_ptr<const storage::Database> database, const OpenOptions& options,
    const CommitView* previous) {
  std::shared_ptr<CommitView> view(new CommitView(std::move(database)));
  view->cache_bytes_ = options.cache_bytes;
  absl::flat_hash_map<uint64_t, std::shared_ptr<SegmentCache>> kept;
  if (previous != nullptr && previous->commit().identity() == view->commit().identity()) {
    view->settings_ = previous->settings_;
    view->workspaces_ = previous->workspaces_;
    for (uint32_t i = 0; i < previous->segments(); ++i) {
      kept[previous->entry(i).id()] = previous->caches_[i];
    }
  } else {
    ASSIGN_OR_RETURN(Settings settings, LoadSettings(view->database()));
    view->settings_ = std::make_shared<const Settings>(std::move(settings));
    view->workspaces_ = std::make_shared<ObjectPool<Workspace>>();
  }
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
