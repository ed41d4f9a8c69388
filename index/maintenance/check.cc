#include <algorithm>
#include <array>
#include <filesystem>
#include <memory>
#include <mutex>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "base/ids.h"
#include "base/parallel.h"
#include "docsim/document.h"
#include "docsim/index.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "index/format/keys.h"
#include "index/format/posting_page.h"
#include "index/format/segment_columns.h"
#include "index/format/segment_reader.h"
#include "index/format/segment_state.h"
#include "index/format/term_dictionary.h"
#include "index/format/value_columns.h"
#include "index/scoring/idf.h"
#include "index/scoring/weighting.h"
#include "index/search/analysis_check.h"
#include "index/search/context.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/text/term_vector.h"
#include "index/write/inverter.h"
#include "proto/index.pb.h"
#include "storage/errors.h"

namespace docsim {
namespace {

// Each holds a segment's vectors and lists.
constexpr size_t kMostThreads = 4;
constexpr size_t kBytesPerPosting = 28;

// Recomputes one commit, a segment at a time. Besides that, it holds a few numbers for each term.
class Checker {
 public:
  explicit Checker(const SearchContext& context)
      : context_(context), snapshot_(context.snapshot()), commit_(snapshot_.commit()) {}

  absl::Status Run(const Work& work) {
    RETURN_IF_ERROR(snapshot_.database().VerifyChecksums());
    RETURN_IF_ERROR(context_.CheckAnalysis());
    ASSIGN_OR_RETURN(all_, snapshot_.Live());
    ASSIGN_OR_RETURN(stored_frequencies_, LoadAllFrequencies(snapshot_.database()));
    frequencies_.resize(stored_frequencies_.size());
    RETURN_IF_ERROR(LoadReferences());
    RETURN_IF_ERROR(ParallelFor(snapshot_.segments(), {Threads(work.threads), work.progress},
                                [&](size_t segment) { return CheckSegment(segment); }));
    RETURN_IF_ERROR(CheckTerms());
    return CheckTotals();
  }

 private:
  int Threads(int requested) const {
    uint64_t postings = 1;
    for (const auto& segment : commit_.segments())
      postings = std::max(postings, segment.postings());
    const size_t affordable = snapshot_.budget().total() / (postings * kBytesPerPosting);
    return std::min<int>(ThreadCount(requested), std::clamp<size_t>(affordable, 1, kMostThreads));
  }

  absl::Status LoadReferences() {
    const uint64_t reference_documents = commit_.reference_documents();
    for (uint32_t page = 0; reference_idf_.size() < frequencies_.size(); ++page) {
      ASSIGN_OR_RETURN(const auto some, LoadFrequencies(snapshot_.database(), ReferenceKey(page)));
      for (const uint32_t df : some) reference_idf_.push_back(Idf(reference_documents, df));
    }
    for (uint32_t term = 0; term < frequencies_.size(); ++term) {
      const double idf = Idf(reference_documents, stored_frequencies_[term]);
      if (stored_frequencies_[term] > 0 && idf < (1 - kIdfDrift - 1e-9) * reference_idf_[term]) {
        return storage::Damaged(
            absl::StrFormat("the reference frequency of term %d has drifted", term));
      }
    }
    return absl::OkStatus();
  }

  absl::Status CheckSegment(uint32_t segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, snapshot_.OpenReader(segment));
    std::array<std::vector<float>, kIdfWeightings.size()> squares;
    for (size_t kind = 0; kind < squares.size(); ++kind) {
      ASSIGN_OR_RETURN(squares[kind],
                       LoadSquaredNorms(snapshot_.database(), snapshot_.entry(segment),
                                        TermWeights::Of(kIdfWeightings[kind]).norm_kind()));
    }
    const auto workspace = context_.BorrowWorkspace();
    Vectors vectors;
    SegmentColumns columns;
    ValueColumnsCheck values(*reader.directory());
    for (const DocNumber number : DocNumbers(snapshot_.entry(segment).size())) {
      ASSIGN_OR_RETURN(const Document document, reader.ReadDocument(number));
      ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
      if (!std::ranges::all_of(vector.terms,
                               [&](TermId term) { return term < commit_.next_term(); })) {
        return Differs("vector", document);
      }
      if (!std::ranges::is_sorted(vector.terms)) return Differs("vector", document);
      vectors.Append(vector);
      columns.Append(vector, document);
      values.Append(document);
      if (!all_->members[segment].Has(number)) continue;
      const absl::StatusOr<DocRef> place = snapshot_.Locate(document.id);
      if (absl::IsInternal(place.status())) return place.status();
      if (place.value_or(DocRef{~0U}) != DocRef{segment, number}) {
        return Differs("id entry", document);
      }
      ASSIGN_OR_RETURN(const bool has_terms,
                       HasStoredTerms(snapshot_, document, vector, workspace->counter));
      if (!has_terms) return Differs("vector", document);
      for (size_t kind = 0; kind < squares.size(); ++kind) {
        if (!IsSoundNorm(squares[kind][number], vector, kIdfWeightings[kind])) {
          return Differs("norm", document);
        }
      }
    }
    ASSIGN_OR_RETURN(const bool has_columns, columns.AreStoredIn(reader));
    ASSIGN_OR_RETURN(const bool has_values, values.AreStoredIn(reader));
    if (!has_columns || !has_values)
      return storage::Damaged("a segment's columns differ from its documents");
    RETURN_IF_ERROR(CheckLists(reader, vectors));

    const std::lock_guard lock(mutex_);
    for (const DocNumber number : all_->members[segment].Members()) {
      for (const TermId term : vectors[number].terms) ++frequencies_[term];
      ++documents_;
      empty_ += vectors[number].size() == 0;
    }
    return absl::OkStatus();
  }

  // Repairs round down, so a stored square may have sunk a little, which is only slower.
  bool IsSoundNorm(float stored, SparseVector vector, Weighting weighting) const {
    const TermWeights& weights = TermWeights::Of(weighting);
    double square = 0;
    for (size_t i = 0; i < vector.size(); ++i) {
      const double weight = weights.OfCount(vector.counts[i]) * reference_idf_[vector.terms[i]];
      square += weight * weight;
    }
    return stored <= square * (1 + 1e-9) && stored >= square / 2;
  }

  // Compares lists, not pages, whose size is no part of the format.
  absl::Status CheckLists(SegmentReader& reader, const Vectors& vectors) const {
    const auto postings_of = [](const PostingList& list) {
      std::vector<std::pair<DocNumber, uint32_t>> postings;
      postings.reserve(list.size());
      list.ForEach(
          [&](DocNumber document, uint32_t count) { postings.emplace_back(document, count); });
      return postings;
    };
    size_t stored_postings = 0;
    RETURN_IF_ERROR(reader.ForEachList([&](TermId, const PostingList& list) {
      stored_postings += list.size();
      return absl::OkStatus();
    }));
    const auto differ = [] {
      return storage::Damaged("a segment's lists differ from its vectors");
    };
    if (stored_postings != vectors.terms.size()) return differ();
    Inverter inverter;
    inverter.Add(vectors);
    return inverter.Invert(commit_.next_term(), [&](const PostingLists& page) -> absl::Status {
      for (size_t i = 0; i < page.size(); ++i) {
        ASSIGN_OR_RETURN(const PostingList stored, reader.ReadList(page.term(i)));
        if (postings_of(stored) != postings_of(page[i])) return differ();
      }
      return absl::OkStatus();
    });
  }

  absl::Status CheckTerms() const {
    uint64_t terms = 0;
    RETURN_IF_ERROR(
        ForEachTerm(snapshot_.database(), [&](std::string_view term, TermId id) -> absl::Status {
          ++terms;
          ASSIGN_OR_RETURN(const std::string_view spelling, snapshot_.Spelling(id));
          if (spelling == term && frequencies_[id] > 0 &&
              frequencies_[id] == stored_frequencies_[id])
            return absl::OkStatus();
          return storage::Damaged(
              absl::StrFormat("the term \"%s\" is in %d documents, and is stored with a frequency "
                              "of %d or another spelling",
                              term, frequencies_[id], stored_frequencies_[id]));
        }));
    if (terms != commit_.terms() || frequencies_ != stored_frequencies_) {
      return storage::Damaged("the vocabulary differs from the documents' terms");
    }
    return absl::OkStatus();
  }

  absl::Status CheckTotals() const {
    uint64_t ids = 0;
    proto::Location location;
    RETURN_IF_ERROR(snapshot_.database().Scan(kIdPrefix, location, [&](std::string_view) {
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

  const SearchContext& context_;
  const Snapshot& snapshot_;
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
  return Checker(searcher.context()).Run(work);
}

}  // namespace docsim
