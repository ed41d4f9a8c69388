#include "index/write/norms.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/ids.h"
#include "docsim/status_macros.h"
#include "index/format/posting_page.h"
#include "index/format/segment_state.h"
#include "index/format/term_dictionary.h"
#include "index/scoring/idf.h"
#include "index/scoring/weighting.h"

namespace docsim {
namespace {

// A document's squared norm under each of kIdfWeightings.
using Squares = std::array<double, kIdfWeightings.size()>;
using SquaresPage = std::array<Squares, kNormsPerPage>;

NormKind KindOf(size_t place) { return TermWeights::Of(kIdfWeightings[place]).norm_kind(); }

class ShareAdder {
 public:
  // Adds a term's share to each document of its list, which `squares_of` finds.
  template <typename SquaresOf>
  void Add(const PostingList& list, double squared_idf, SquaresOf squares_of) const {
    list.ForEach([&](DocNumber document, uint32_t count) {
      const double a = count == 1 ? 1 : first_.OfCount(count);
      const double b = count == 1 ? 1 : second_.OfCount(count);
      Squares& squares = squares_of(document);
      squares = {squares[0] + a * a * squared_idf, squares[1] + b * b * squared_idf};
    });
  }

 private:
  static_assert(kIdfWeightings.size() == 2);
  const TermWeights& first_ = TermWeights::Of(kIdfWeightings[0]);
  const TermWeights& second_ = TermWeights::Of(kIdfWeightings[1]);
};

void PutPage(const SegmentEntry& entry, uint32_t page, const Squares* squares,
             storage::Changes& out) {
  std::vector<double> column(std::min(kNormsPerPage, entry.size() - page * kNormsPerPage));
  for (size_t w = 0; w < kIdfWeightings.size(); ++w) {
    for (size_t i = 0; i < column.size(); ++i) column[i] = squares[i][w];
    out[NormKey(IdOf(entry), KindOf(w), page)] = EncodeSquaredNorms(column);
  }
}

}  // namespace

absl::StatusOr<storage::Changes> ComputeNorms(const SegmentEntry& entry, SegmentReader& reader,
                                              const FrequencyEditor& frequencies,
                                              uint64_t reference_documents) {
  const ShareAdder adder;
  const IdfByFrequency idfs(reference_documents);
  std::vector<Squares> squares(entry.size());
  std::optional<uint32_t> page;
  Frequencies references{};
  RETURN_IF_ERROR(reader.ForEachList([&](TermId term, const PostingList& list) -> absl::Status {
    if (page != PageOf(term)) {
      ASSIGN_OR_RETURN(references, frequencies.References(page.emplace(PageOf(term))));
    }
    const double idf = idfs(references[term % kTermsPerPage]);
    adder.Add(list, idf * idf, [&](DocNumber document) -> Squares& { return squares[document]; });
    return absl::OkStatus();
  }));
  storage::Changes changes;
  for (uint32_t first = 0; first < entry.size(); first += kNormsPerPage) {
    PutPage(entry, first / kNormsPerPage, &squares[first], changes);
  }
  return changes;
}

absl::StatusOr<storage::Changes> RepairNorms(const SegmentEntry& entry, SegmentReader& reader,
                                             const storage::Database& database,
                                             std::span<const Repair> repairs) {
  std::array<std::unique_ptr<SquaresPage>, kMaxSegmentSize / kNormsPerPage> pages;
  const ShareAdder adder;
  for (const Repair& repair : repairs) {
    ASSIGN_OR_RETURN(const PostingList list, reader.ReadList(repair.term));
    adder.Add(list, repair.squared_idf_change, [&](DocNumber document) -> Squares& {
      auto& page = pages[document / kNormsPerPage];
      if (!page) page = std::make_unique<SquaresPage>();
      return (*page)[document % kNormsPerPage];
    });
  }
  storage::Changes changes;
  for (uint32_t page = 0; page < pages.size(); ++page) {
    if (!pages[page]) continue;
    for (size_t w = 0; w < kIdfWeightings.size(); ++w) {
      ASSIGN_OR_RETURN(const std::vector<float> stored,
                       LoadSquaredNorms(database, IdOf(entry), KindOf(w), page));
      for (size_t i = 0; i < stored.size(); ++i) (*pages[page])[i][w] += stored[i];
    }
    PutPage(entry, page, pages[page]->data(), changes);
  }
  return changes;
}

storage::Changes DeleteNorms(const SegmentEntry& entry) {
  storage::Changes changes;
  for (size_t w = 0; w < kIdfWeightings.size(); ++w) {
    for (uint32_t page = 0; page * kNormsPerPage < entry.size(); ++page) {
      changes[NormKey(IdOf(entry), KindOf(w), page)] = std::nullopt;
    }
  }
  return changes;
}

}  // namespace docsim
