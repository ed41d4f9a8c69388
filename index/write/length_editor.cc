#include "index/write/length_editor.h"

#include <array>

#include "index/store/weights.h"

namespace docsim {
namespace {

// A document's squared length under each of kIdfWeightings.
using Squares = std::array<double, kIdfWeightings.size()>;
using SquaresPage = std::array<Squares, kLengthsPerPage>;

// Adds a term's share to each document of its list, which `squares_of` finds.
template <typename SquaresOf>
void AddTerm(const List& list, double squared_idf, SquaresOf squares_of) {
  const CountWeight& first = CountWeight::Of(kIdfWeightings[0]);
  const CountWeight& second = CountWeight::Of(kIdfWeightings[1]);
  list.ForEach([&](DocNumber document, uint32_t count) {
    const double a = count == 1 ? 1 : first(count);
    const double b = count == 1 ? 1 : second(count);
    Squares& squares = squares_of(document);
    squares = {squares[0] + a * a * squared_idf, squares[1] + b * b * squared_idf};
  });
}

void PutPage(const SegmentEntry& entry, uint32_t page, const Squares* squares,
             storage::Changes& out) {
  std::vector<float> column(std::min(kLengthsPerPage, entry.size() - page * kLengthsPerPage));
  for (size_t kind = 0; kind < kIdfWeightings.size(); ++kind) {
    for (size_t i = 0; i < column.size(); ++i) column[i] = RoundDown(squares[i][kind]);
    out[storage::LengthKey(SegmentId{entry.id()}, kind, page)] =
        EncodeColumn<float>(column).SerializeAsString();
  }
}

}  // namespace

absl::StatusOr<storage::Changes> ComputeLengths(const SegmentEntry& entry, SegmentReader& reader,
                                                const FrequencyEditor& frequencies,
                                                uint64_t reference_documents) {
  std::vector<Squares> squares(entry.size());
  std::optional<uint32_t> page;
  absl::StatusOr<Frequencies> references = Frequencies{};
  RETURN_IF_ERROR(reader.ForEachList([&](TermId term, const List& list) {
    if (references.ok() && page != term / kTermsPerPage) {
      references = frequencies.References(page.emplace(term / kTermsPerPage));
    }
    if (!references.ok()) return;
    const double idf = Idf(reference_documents, (*references)[term % kTermsPerPage]);
    AddTerm(list, idf * idf, [&](DocNumber document) -> Squares& { return squares[document]; });
  }));
  RETURN_IF_ERROR(references.status());
  storage::Changes changes;
  for (uint32_t first = 0; first < entry.size(); first += kLengthsPerPage) {
    PutPage(entry, first / kLengthsPerPage, &squares[first], changes);
  }
  return changes;
}

absl::StatusOr<storage::Changes> RepairLengths(const SegmentEntry& entry, SegmentReader& reader,
                                               const storage::Database& database,
                                               std::span<const Repair> repairs) {
  std::array<std::unique_ptr<SquaresPage>, kMaxSegmentSize / kLengthsPerPage> pages;
  for (const Repair& repair : repairs) {
    ASSIGN_OR_RETURN(const List list, reader.ReadList(repair.term));
    AddTerm(list, repair.squared_idf_change, [&](DocNumber document) -> Squares& {
      auto& page = pages[document / kLengthsPerPage];
      if (!page) page = std::make_unique<SquaresPage>();
      return (*page)[document % kLengthsPerPage];
    });
  }
  storage::Changes changes;
  for (uint32_t page = 0; page < pages.size(); ++page) {
    if (!pages[page]) continue;
    for (size_t kind = 0; kind < kIdfWeightings.size(); ++kind) {
      ASSIGN_OR_RETURN(const std::vector<float> stored,
                       LoadSquares(database, SegmentId{entry.id()}, kind, page));
      for (size_t i = 0; i < stored.size(); ++i) (*pages[page])[i][kind] += stored[i];
    }
    PutPage(entry, page, pages[page]->data(), changes);
  }
  return changes;
}

storage::Changes DeleteLengths(const SegmentEntry& entry) {
  storage::Changes changes;
  for (size_t kind = 0; kind < kIdfWeightings.size(); ++kind) {
    for (uint32_t page = 0; page * kLengthsPerPage < entry.size(); ++page) {
      changes[storage::LengthKey(SegmentId{entry.id()}, kind, page)] = std::nullopt;
    }
  }
  return changes;
}

}  // namespace docsim
