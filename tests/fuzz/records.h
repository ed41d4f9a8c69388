#ifndef DOCSIM_TESTS_FUZZ_RECORDS_H_
#define DOCSIM_TESTS_FUZZ_RECORDS_H_

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string>
#include <vector>

#include "base/utf8.h"
#include "docsim/json.h"
#include "index/input/record_reader.h"

namespace docsim {

// Hands out `bytes` in pieces, as a pipe may.
class PieceSource : public Source {
 public:
  PieceSource(std::string_view bytes, size_t piece) : bytes_(bytes), piece_(piece) {}

  absl::StatusOr<size_t> Read(char* out, size_t size) override {
    size = bytes_.copy(out, std::min(size, piece_));
    bytes_.remove_prefix(size);
    return size;
  }

 private:
  std::string_view bytes_;
  size_t piece_;
};

inline std::vector<Document> ReadRecords(std::string_view bytes, size_t piece, Format format,
                                         const InputOptions& options = {}) {
  InputBuffer input(std::make_unique<PieceSource>(bytes, piece));

  RecordMapper mapper = RecordMapper::Create(options.columns).value();
  const bool is_table = format == Format::kCsv || format == Format::kTsv;
  const auto reader = (is_table ? NewTableReader : NewJsonReader)(input, format, options, mapper);
  std::vector<Document> documents;
  for (;;) {
    absl::StatusOr<std::optional<Document>> next = reader->Next();
    if (absl::IsInvalidArgument(next.status())) continue;
    if (!next.ok() || !next->has_value()) return documents;
    documents.push_back(**std::move(next));
  }
}

// Every document must be UTF-8, and read back from its JSON as itself.
inline void CheckRoundTrip(const std::vector<Document>& documents) {
  std::string json;
  for (const Document& document : documents) {
    AppendJson(document, json);
    json += '\n';
  }
  if (!IsUtf8(json) || ReadRecords(json, json.size(), Format::kJsonl) != documents) std::abort();
}

// The first two bytes of an input choose among the options.
inline void FuzzRecords(std::string_view input, Format one, Format other) {
  if (input.size() < 2) return;
  const auto choice = static_cast<unsigned char>(input[0]);
  const auto layout = static_cast<unsigned char>(input[1]);
  InputOptions options{.no_header = (layout & 1) != 0};
  if ((choice & 2) != 0)
    options.columns = {.id = "a.0", .text = {"a.b", "b", "column_2"}, .label = "id"};
  if (layout / 2 % 4 > 0) options.quotes = static_cast<Quotes>(layout / 2 % 4 - 1);
  if (layout / 8 % 4 > 0) options.records = std::array{"*", "a", "a.b"}[layout / 8 % 4 - 1];
  const size_t piece = (choice & 4) != 0 ? 1 + choice / 8 : input.size();
  CheckRoundTrip(ReadRecords(input.substr(2), piece, (choice & 1) != 0 ? one : other, options));
}

}  // namespace docsim

#endif  // DOCSIM_TESTS_FUZZ_RECORDS_H_
