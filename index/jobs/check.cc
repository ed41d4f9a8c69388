#include <algorithm>
#include <mutex>

#include "absl/strings/str_format.h"
#include "docsim/index.h"
#include "docsim/maintenance.h"
#include "index/base/parallel.h"
#include "index/search/workspace.h"
#include "index/write/batch.h"
#include "index/write/inverter.h"

namespace docsim {
namespace {

// Each holds a segment's vectors and lists.
constexpr size_t kMostThreads = 4;
constexpr size_t kBytesPerPosting = 28;

// Recomputes one commit, a segment at a time. Besides that, it holds a few numbers for each term.
class Checker {
 public:
  explicit Checker(const CommitView& view) : view_(view), commit_(view.commit()) {}

  absl::Status Run(const Work& work) {
    RETURN_IF_ERROR(view_.database().VerifyChecksums());
    ASSIGN_OR_RETURN(all_, view_.Select({}));
    ASSIGN_OR_RETURN(stored_frequencies_, LoadAllFrequencies(view_.database()));
    frequencies_.resize(stored_frequencies_.size());
    RETURN_IF_ERROR(LoadReferences());
    RETURN_IF_ERROR(ParallelFor(view_.segments(), {Threads(work.threads), work.progress},
                                [&](size_t segment) { return CheckSegment(segment); }));
    RETURN_IF_ERROR(CheckTerms());
    return CheckTotals();
  }

 private:
  int Threads(int requested) const {
    uint64_t postings = 1;
    for (const auto& segment : commit_.segments())
      postings = std::max(postings, segment.postings());
    const size_t affordable = view_.budget().total() / (postings * kBytesPerPosting);
    return std::min<int>(ThreadCount(requested), std::clamp<size_t>(affordable, 1, kMostThreads));
  }

  absl::Status LoadReferences() {
    const uint64_t reference_documents = commit_.reference_documents();
    for (uint32_t page = 0; reference_idf_.size() < frequencies_.size(); ++page) {
      ASSIGN_OR_RETURN(const auto some,
                       LoadFrequencies(view_.database(), storage::ReferenceKey(page)));
      for (const uint32_t df : some) reference_idf_.push_back(Idf(reference_documents, df));
    }
    for (TermId term = 0; term < frequencies_.size(); ++term) {
      const double idf = Idf(reference_documents, stored_frequencies_[term]);
      if (stored_frequencies_[term] > 0 && idf < (1 - kIdfDrift - 1e-9) * reference_idf_[term]) {
        return storage::Damaged(absl::StrFormat("the length bounds of term %d have drifted", term));
      }
    }
    return absl::OkStatus();
  }

  absl::Status CheckSegment(uint32_t segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, view_.OpenReader(segment));
    std::array<std::vector<float>, kIdfWeightings.size()> squares;
    for (size_t kind = 0; kind < squares.size(); ++kind) {
      ASSIGN_OR_RETURN(squares[kind], LoadSquares(view_.database(), view_.entry(segment), kind));
    }
    const auto work = view_.BorrowWorkspace();
    Vectors vectors;
    DocumentColumns columns;
    for (uint32_t number = 0; number < view_.entry(segment).size(); ++number) {
      ASSIGN_OR_RETURN(const Document document, reader.ReadDocument(number));
      ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
      if (!std::ranges::all_of(vector.terms,
                               [&](TermId term) { return term < commit_.next_term(); })) {
        return Differs("vector", document);
      }
      vectors.Append(vector);
      columns.Append(vector, document);
      if (!all_->members[segment].Has(number)) continue;
      const absl::StatusOr<DocRef> place = view_.Locate(document.id);
      if (absl::IsInternal(place.status())) return place.status();
      if (place.value_or(DocRef{~0U}) != DocRef{segment, static_cast<DocNumber>(number)}) {
        return Differs("id entry", document);
      }
      RETURN_IF_ERROR(CheckVector(document, vector, work->counter));
      for (size_t kind = 0; kind < squares.size(); ++kind) {
        if (!Bounds(squares[kind][number], vector, kIdfWeightings[kind])) {
          return Differs("length bound", document);
        }
      }
    }
    RETURN_IF_ERROR(CheckColumns(reader, columns));
    RETURN_IF_ERROR(CheckLists(reader, vectors));

    const std::lock_guard lock(mutex_);
    for (const DocNumber number : all_->members[segment].Members()) {
      for (const TermId term : vectors[number].terms) ++frequencies_[term];
      ++documents_;
      empty_ += vectors[number].size() == 0;
    }
    return absl::OkStatus();
  }

  absl::Status CheckVector(const Document& document, SparseVector stored,
                           TermCounter& counter) const {
    Vectors counted;
    RETURN_IF_ERROR(counter.Count(
        view_.settings(), document.text,
        [&](std::string_view term) -> absl::StatusOr<TermCounter::Resolved> {
          ASSIGN_OR_RETURN(const std::optional<TermId> id, FindTerm(view_.database(), term));
          return TermCounter::Resolved{id.value_or(commit_.next_term()), id.has_value()};
        },
        counted));
    if (std::ranges::equal(counted.terms, stored.terms) &&
        std::ranges::equal(counted.counts, stored.counts)) {
      return absl::OkStatus();
    }
    proto::Settings settings;
    RETURN_IF_ERROR(view_.database().Get(storage::kSettingsKey, settings));
    const std::string version = AnalysisVersion(view_.settings());
    if (settings.analysis_version() == version) return Differs("vector", document);
    return absl::DataLossError(
        absl::StrFormat("the document \"%s\" has other terms under this docsim's analysis (%s) "
                        "than under the one that "
                        "made the index (%s). Nothing is lost: pipe `docsim export` into `docsim "
                        "add` for a new index",
                        document.id, version, settings.analysis_version()));
  }

  // Repairs round down, so a stored square may have sunk a little, which is only slower.
  bool Bounds(float stored, SparseVector vector, Weighting weighting) const {
    const CountWeight& count_weight = CountWeight::Of(weighting);
    double square = 0;
    for (size_t i = 0; i < vector.size(); ++i) {
      const double weight = count_weight(vector.counts[i]) * reference_idf_[vector.terms[i]];
      square += weight * weight;
    }
    return stored <= square * (1 + 1e-9) && stored >= square / 2;
  }

  static absl::Status CheckColumns(const SegmentReader& reader, const DocumentColumns& columns) {
    ASSIGN_OR_RETURN(const auto count_squares,
                     reader.LoadColumn<float>(SegmentPart::kCountSquares));
    ASSIGN_OR_RETURN(const auto term_counts, reader.LoadColumn<float>(SegmentPart::kTermCounts));
    ASSIGN_OR_RETURN(const auto hashes, reader.LoadColumn<uint32_t>(SegmentPart::kTitleHashes));
    ASSIGN_OR_RETURN(const auto empty, reader.LoadColumn<uint64_t>(SegmentPart::kEmpty));
    ASSIGN_OR_RETURN(const auto sizes, reader.LoadColumn<uint32_t>(SegmentPart::kSizes));
    if (sizes != columns.sizes || count_squares != columns.count_squares ||
        term_counts != columns.term_counts || hashes != columns.title_hashes ||
        !std::ranges::equal(empty, columns.Empty().words())) {
      return storage::Damaged("a segment's columns differ from its documents");
    }
    return absl::OkStatus();
  }

  // Compares lists, not pages, whose size is no part of the format.
  absl::Status CheckLists(SegmentReader& reader, const Vectors& vectors) const {
    const auto postings_of = [](const List& list) {
      std::vector<std::pair<DocNumber, uint32_t>> postings;
      postings.reserve(list.size());
      list.ForEach(
          [&](DocNumber document, uint32_t count) { postings.emplace_back(document, count); });
      return postings;
    };
    size_t stored_postings = 0;
    RETURN_IF_ERROR(
        reader.ForEachList([&](TermId, const List& list) { stored_postings += list.size(); }));
    bool same = stored_postings == vectors.terms.size();
    absl::Status status;
    Inverter inverter;
    inverter.Add(vectors);
    inverter.Invert(commit_.next_term(), [&](const Lists& page) {
      for (size_t i = 0; i < page.size(); ++i) {
        const absl::StatusOr<List> stored = reader.ReadList(page.term(i));
        status.Update(stored.status());
        same = same && stored.ok() && postings_of(*stored) == postings_of(page[i]);
      }
    });
    RETURN_IF_ERROR(status);
    return same ? absl::OkStatus() : storage::Damaged("a segment's lists differ from its vectors");
  }

  absl::Status CheckTerms() const {
    absl::Status status;
    uint64_t terms = 0;
    RETURN_IF_ERROR(ForEachTerm(view_.database(), [&](std::string_view term, TermId id) {
      ++terms;
      if (view_.Spelling(id, status) == term && frequencies_[id] > 0 &&
          frequencies_[id] == stored_frequencies_[id]) {
        return;
      }
      status.Update(
          storage::Damaged(absl::StrFormat("the term \"%s\" is in %d documents, and is stored with "
                                           "a frequency of %d or another spelling",
                                           term, frequencies_[id], stored_frequencies_[id])));
    }));
    RETURN_IF_ERROR(status);
    if (terms != commit_.terms() || frequencies_ != stored_frequencies_) {
      return storage::Damaged("the vocabulary differs from the documents' terms");
    }
    return absl::OkStatus();
  }

  absl::Status CheckTotals() const {
    uint64_t ids = 0;
    proto::Location location;
    RETURN_IF_ERROR(view_.database().Scan(storage::kIdPrefix, location, [&](std::string_view) {
      ++ids;
      return absl::OkStatus();
    }));
    if (documents_ == commit_.documents() && ids == documents_ && empty_ == commit_.empty()) {
      return absl::OkStatus();
    }
    return storage::Damaged(absl::StrFormat(
        "there are %d documents (%d empty) and %d ids, where the commit has %d (%d empty)",
        documents_, empty_, ids, commit_.documents(), commit_.empty()));
  }

  static absl::Status Differs(std::string_view what, const Document& document) {
    return storage::Damaged(
        absl::StrFormat("the %s of the document \"%s\" is wrong", what, document.id));
  }

  const CommitView& view_;
  const proto::Commit& commit_;
  std::shared_ptr<const Selection> all_;
  std::vector<uint32_t> stored_frequencies_;
  std::vector<double> reference_idf_;

  std::mutex mutex_;
  std::vector<uint32_t> frequencies_;
  uint64_t documents_ = 0;
  uint64_t empty_ = 0;
};

}  // namespace

absl::Status Check(const std::filesystem::path& index, const Work& work, size_t memory) {
  ASSIGN_OR_RETURN(const Index opened, Index::Open(index, {.memory = memory}));
  ASSIGN_OR_RETURN(const Searcher searcher, opened.Latest());
  return Checker(searcher.view()).Run(work);
}

}  // namespace docsim
