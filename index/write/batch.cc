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

// Where the page that starts at `first` ends: before the document that would take it past `limit`.
template <typename SizeOfItem>
uint32_t PageEnd(uint32_t first, size_t count, size_t limit, SizeOfItem size_of) {
  uint32_t end = first + 1;
  for (size_t size = size_of(first) + 1; end < count && (size += size_of(end) + 1) <= limit;) ++end;
  return end;
}

template <typename SizeOfStrings, typename AppendStrings>
std::vector<Batch::Page> StringPages(const std::vector<Document>& documents,
                                     Strings::Packing packing, SizeOfStrings size_of,
                                     AppendStrings append) {
  const size_t limit = packing == Strings::Packing::kPlain ? kNamePageBytes : kCompressedPageBytes;
  std::vector<Batch::Page> pages;
  Strings strings;
  strings.Reserve(limit);
  for (uint32_t first = 0, end = 0; first < documents.size(); first = end) {
    end = PageEnd(first, documents.size(), limit, [&](size_t i) { return size_of(documents[i]); });
    strings.Clear();
    for (uint32_t i = first; i < end; ++i) append(documents[i], strings);
    pages.push_back({first, strings.Encode(packing).SerializeAsString()});
  }
  return pages;
}

size_t SizeOfFields(const Document& document) {
  size_t bytes = 0;
  for (const Field& field : document.fields) bytes += field.key.size() + field.value.size();
  return bytes;
}

size_t SizeOfNames(const Document& document) {
  return document.id.size() + (document.title ? document.title->size() : 0) +
         (document.label ? document.label->size() : 0);
}

size_t SizeOfText(const Document& document) { return document.text.size(); }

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
    end = PageEnd(first, vectors.size(), kPostingsPerVectorPage,
                  [&](size_t i) { return vectors[i].size(); });
    EncodeVectors(vectors, first, end, page);
    pages.push_back({first, page.SerializeAsString()});
  }
  return pages;
}

}  // namespace

void DocumentColumns::Append(SparseVector vector, const Document& document) {
  uint64_t square = 0;  // counts add up to less than 2^32
  for (const uint32_t count : vector.counts) square += uint64_t{count} * count;
  count_squares.push_back(RoundDown(static_cast<double>(square)));
  term_counts.push_back(RoundDown(static_cast<double>(vector.size())));
  title_hashes.push_back(HashTitle(document.title));
  sizes.push_back(SizeOf(document));
}

void DocumentColumns::Append(const DocumentColumns& other) {
  const auto append = [](auto& to, const auto& from) {
    to.insert(to.end(), from.begin(), from.end());
  };
  append(count_squares, other.count_squares);
  append(term_counts, other.term_counts);
  append(title_hashes, other.title_hashes);
  append(sizes, other.sizes);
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
  pages = {StringPages(documents, Strings::Packing::kProse, SizeOfText, AppendText),
           StringPages(documents, Strings::Packing::kRecords, SizeOfFields, AppendFields),
           StringPages(documents, Strings::Packing::kPlain, SizeOfNames, AppendNames),
           VectorPages(vectors)};
  for (size_t i = 0; i < documents.size(); ++i) {
    columns.Append(vectors[i], documents[i]);
    text_hashes.push_back(Hash128(documents[i].text));
  }
  documents = std::vector<Document>();
  return absl::OkStatus();
}

size_t SizeOf(const Document& document) {
  return SizeOfFields(document) + SizeOfNames(document) + SizeOfText(document);
}

}  // namespace docsim
