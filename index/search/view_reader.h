#ifndef DOCSIM_INDEX_SEARCH_VIEW_READER_H_
#define DOCSIM_INDEX_SEARCH_VIEW_READER_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/container/inlined_vector.h"
#include "index/search/commit_view.h"

namespace docsim {

// Reads a commit's cached pages for one thread and one short task. What it returns lasts as long as
// it does. After a failure it returns empty values, so check status() before trusting a result.
class ViewReader {
 public:
  explicit ViewReader(const CommitView& view) : view_(view) {}
  ViewReader(const ViewReader&) = delete;
  ~ViewReader() { Release(); }

  // Ends the life of all that was returned, so that the caches can shrink.
  void Release();

  SparseVector Vector(DocRef document);
  Names NamesOf(DocRef document);
  std::string_view Id(DocRef document) { return NamesOf(document).id; }

  // For its hints; null after a failure.
  const DocumentCache* Documents(uint32_t segment);

  std::span<const uint32_t> TitleHashes(uint32_t segment);

  // Sets out[i] to the postings of terms[i].
  void FindPostings(uint32_t segment, std::span<const TermId> terms, std::vector<Postings>& out);

  const CommitView& view() const { return view_; }
  absl::Status& status() { return status_; }

 private:
  const SegmentCache::Pinned* Pin(uint32_t segment);
  SegmentReader Loader(uint32_t segment);

  const CommitView& view_;
  absl::InlinedVector<std::pair<uint32_t, SegmentCache::Pinned>, 4> pins_;  // by segment
  absl::Status status_;
  bool loaded_ = false;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_VIEW_READER_H_
