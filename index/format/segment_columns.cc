#include "index/format/segment_columns.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <string>

#include "absl/numeric/int128.h"
#include "absl/strings/ascii.h"
#include "base/ids.h"
#include "base/round_down.h"
#include "docsim/status_macros.h"
#include "index/format/column.h"
#include "index/format/document_pages.h"
#include "index/text/fold.h"
#include "proto/index.pb.h"

namespace docsim {

std::string PlainTitle(std::string_view title) {
  std::string plain = FoldCase(title);
  // Folding has made plain spaces of the others. Few titles have any to spare, and this test is
  // quick.
  if (!plain.starts_with(' ') && !plain.ends_with(' ') && !plain.contains("  ") &&
      std::ranges::none_of(plain, absl::ascii_iscntrl))
    return plain;
  std::ranges::replace_if(plain, absl::ascii_isspace, ' ');
  absl::RemoveExtraAsciiWhitespace(&plain);
  return plain;
}

uint32_t HashTitle(std::optional<std::string_view> title) {
  if (!title) return 0;
  const std::string plain = PlainTitle(*title);
  return static_cast<uint32_t>(XXH3_64bits(plain.data(), plain.size())) | 1;
}

float LogSquare(SparseVector vector) {
  static const auto kSquares = [] {
    std::array<double, 64> squares{};
    for (uint32_t count = 1; count < squares.size(); ++count)
      squares[count] = std::pow(LogCount(count), 2);
    return squares;
  }();
  double square = 0;
  for (const uint32_t count : vector.counts)
    square += count < kSquares.size() ? kSquares[count] : std::pow(LogCount(count), 2);
  return RoundDown(square);
}

void SegmentColumns::Append(SparseVector vector, const Document& document) {
  absl::uint128 square = 0;
  for (const uint32_t count : vector.counts) square += uint64_t{count} * count;
  count_squares.push_back(RoundDown(static_cast<double>(square)));
  log_squares.push_back(LogSquare(vector));
  term_counts.push_back(RoundDown(static_cast<double>(vector.size())));
  title_hashes.push_back(HashTitle(document.title));
  sizes.push_back(SizeOf(document));
  key_uses.Add(document);
}

void SegmentColumns::Append(const SegmentColumns& other) {
  const auto append = [](auto& to, const auto& from) { to.append_range(from); };
  append(count_squares, other.count_squares);
  append(log_squares, other.log_squares);
  append(term_counts, other.term_counts);
  append(title_hashes, other.title_hashes);
  append(sizes, other.sizes);
  key_uses.Add(other.key_uses);
}

DocSet SegmentColumns::WithoutTerms() const {
  DocSet empty;
  for (size_t i = 0; i < term_counts.size(); ++i) {
    if (term_counts[i] == 0) empty.Insert(ToDocNumber(i));
  }
  return empty;
}

absl::Status SegmentColumns::Write(SegmentId segment, storage::TableWriter& table) const {
  const auto put = [&](SegmentPart part, const proto::Column& column) {
    return table.Put(SegmentKey(segment, part), column);
  };
  RETURN_IF_ERROR(put(SegmentPart::kCountSquares, EncodeColumn<float>(count_squares)));
  RETURN_IF_ERROR(put(SegmentPart::kTermCounts, EncodeColumn<float>(term_counts)));
  RETURN_IF_ERROR(put(SegmentPart::kTitleHashes, EncodeColumn<uint32_t>(title_hashes)));
  RETURN_IF_ERROR(put(SegmentPart::kEmpty, EncodeColumn(WithoutTerms().words())));
  return put(SegmentPart::kSizes, EncodeColumn<uint32_t>(sizes));
}

absl::Status SegmentColumns::WriteLast(SegmentId segment, storage::TableWriter& table) const {
  return table.Put(SegmentKey(segment, SegmentPart::kLogSquares), EncodeColumn<float>(log_squares));
}

absl::StatusOr<bool> SegmentColumns::AreStoredIn(const SegmentReader& reader) const {
  SegmentColumns stored;
  ASSIGN_OR_RETURN(stored.count_squares, reader.LoadColumn<float>(SegmentPart::kCountSquares));
  ASSIGN_OR_RETURN(stored.term_counts, reader.LoadColumn<float>(SegmentPart::kTermCounts));
  ASSIGN_OR_RETURN(stored.title_hashes, reader.LoadColumn<uint32_t>(SegmentPart::kTitleHashes));
  ASSIGN_OR_RETURN(stored.sizes, reader.LoadColumn<uint32_t>(SegmentPart::kSizes));
  ASSIGN_OR_RETURN(const DocSet empty, reader.LoadWithoutTerms());
  if (reader.directory()->is_second_format()) {
    ASSIGN_OR_RETURN(stored.log_squares, reader.LoadColumn<float>(SegmentPart::kLogSquares));
    // Another C library may round a logarithm the other way.
    const auto is_close = [](float a, float b) { return std::abs(a - b) <= a * 0x1p-22F; };
    if (!std::ranges::equal(log_squares, stored.log_squares, is_close) ||
        stored.title_hashes != title_hashes)
      return false;
  }
  const std::optional<KeyUses> stored_uses = KeyUses::StoredIn(*reader.directory());
  if (stored_uses && stored_uses->counts() != key_uses.counts()) return false;
  return stored.count_squares == count_squares && stored.term_counts == term_counts &&
         stored.sizes == sizes && std::ranges::equal(empty.words(), WithoutTerms().words());
}

}  // namespace docsim
