#include "index/write/batch.h"

#include "docsim/status_macros.h"
#include "index/store/column.h"
#include "index/store/state.h"
#include "index/store/string_page.h"
#include "index/store/vector_page.h"

namespace docsim {
namespace {

// A query reads a page of vectors for each candidate and of names for each hit, so those are small.
// The others are large enough to compress.
constexpr size_t kPostingsPerVectorPage = 1024;
constexpr size_t kNamePageBytes = 4 << 10;
constexpr size_t kCompressedPageBytes = 32 << 10;

template <typename AppendStrings>
std::vector<Batch::Page> StringPages(const std::vector<Document>& documents,
                                     Strings::Packing packing, AppendStrings append) {
  const size_t limit = packing == Strings::Packing::kPlain ? kNamePageBytes : kCompressedPageBytes;
  std::vector<Batch::Page> pages;
  Strings strings;
  strings.Reserve(2 * limit);
  for (uint32_t first = 0, end = 0; first < documents.size(); first = end) {
    strings.Clear();
    while (end < documents.size() && strings.Bytes() < limit) append(documents[end++], strings);
    pages.push_back({first, strings.Encode(packing).SerializeAsString()});
  }
  return pages;
}

void AppendFields(const Document& document, Strings& out) {
  if (document.fields.empty()) return out.Append(std::nullopt);
  proto::Fields stored;
  for (const Field& field : document.fields) {
    proto::Fields::Field& entry = *stored.add_fields();
    entry.set_key(field.key);
    entry.set_value(field.value);
    entry.set_is_json(field.is_json);
  }
  out.Append(stored.SerializeAsString());
}

void AppendNames(const Document& document, Strings& out) {
  out.Append(document.id);
  out.Append(document.title);
  out.Append(document.label);
}

void AppendText(const Document& document, Strings& out) { out.Append(document.text); }

std::vector<Batch::Page> VectorPages(const Vectors& vectors) {
  std::vector<Batch::Page> pages;
  proto::VectorPage page;
  for (uint32_t first = 0, end = 0; first < vectors.size(); first = end) {
    while (end < vectors.size() &&
           vectors.starts[end] - vectors.starts[first] + end - first < kPostingsPerVectorPage) {
      ++end;
    }
    EncodeVectors(vectors, first, end, page);
    pages.push_back({first, page.SerializeAsString()});
  }
  return pages;
}

}  // namespace

void DocumentColumns::Append(SparseVector vector, std::optional<std::string_view> title) {
  uint64_t square = 0;  // counts add up to less than 2^32
  for (const uint32_t count : vector.counts) square += uint64_t{count} * count;
  count_squares.push_back(RoundDown(static_cast<double>(square)));
  term_counts.push_back(RoundDown(static_cast<double>(vector.size())));
  title_hashes.push_back(HashTitle(title));
}

void DocumentColumns::Append(const DocumentColumns& other) {
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  append(count_squares, other.count_squares);
  append(term_counts, other.term_counts);
  append(title_hashes, other.title_hashes);
}

DocSet DocumentColumns::Empty() const {
  DocSet empty;
  for (size_t i = 0; i < term_counts.size(); ++i) {
    if (term_counts[i] == 0) empty.Insert(i);
  }
  return empty;
}

absl::Status Batch::Encode(Vocabulary& vocabulary) {
  if (vectors.size() == 0) {
    std::vector<std::string_view> texts;
    texts.reserve(documents.size());
    for (const Document& document : documents) texts.push_back(document.text);
    RETURN_IF_ERROR(vocabulary.Count(texts, vectors));
  }
  pages = {StringPages(documents, Strings::Packing::kRecords, AppendFields),
           StringPages(documents, Strings::Packing::kPlain, AppendNames),
           StringPages(documents, Strings::Packing::kProse, AppendText), VectorPages(vectors)};
  for (size_t i = 0; i < documents.size(); ++i) columns.Append(vectors[i], documents[i].title);
  documents = std::vector<Document>();
  return absl::OkStatus();
}

size_t SizeOf(const Document& document) {
  size_t bytes = document.id.size() + document.text.size();
  if (document.title) bytes += document.title->size();
  if (document.label) bytes += document.label->size();
  for (const Field& field : document.fields) bytes += field.key.size() + field.value.size();
  return bytes;
}

}  // namespace docsim
