#include "index/write/batch.h"

#include "base/hash.h"
#include "docsim/status_macros.h"
#include "index/format/document_pages.h"
#include "index/format/string_page.h"
#include "index/format/vector_page.h"
#include "proto/index.pb.h"

namespace docsim {
namespace {

// A query reads a page of vectors for each candidate and of names for each hit, so those are small.
// The others are large enough to compress.
constexpr size_t kPostingsPerVectorPage = 1024;
constexpr size_t PageBytes(Strings::Packing packing) {
  return (packing == Strings::Packing::kPlain   ? 4
          : packing == Strings::Packing::kTight ? 128
                                                : 32)
         << 10;
}

// Where the page that starts at `first` ends: before the document that would take it past `limit`.
template <typename SizeOfItem>
uint32_t PageEnd(uint32_t first, size_t count, size_t limit, SizeOfItem size_of) {
  uint32_t end = first + 1;
  for (size_t size = size_of(first) + 1; end < count && (size += size_of(end) + 1) <= limit;) ++end;
  return end;
}

template <typename SizeOfStrings, typename AppendStrings>
std::vector<Batch::Page> StringPages(std::vector<Document>& documents, Strings::Packing packing,
                                     SizeOfStrings size_of, AppendStrings append) {
  const size_t limit = PageBytes(packing);
  std::vector<Batch::Page> pages;
  Strings strings;
  strings.Reserve(limit);
  for (uint32_t first = 0, end = 0; first < documents.size(); first = end) {
    end = PageEnd(first, documents.size(), limit, [&](size_t i) { return size_of(documents[i]); });
    strings.Clear();
    for (uint32_t i = first; i < end; ++i) append(documents[i], strings);
    const proto::StringPage page = strings.Encode(packing);
    if (strings.Bytes() > 2 * limit)
      std::exchange(strings, {});  // a very long one is not held three times
    pages.push_back({first, page.SerializeAsString()});
  }
  return pages;
}

size_t SizeOfText(const Document& document) { return document.text.size(); }

void MoveText(Document& document, Strings& out) {
  constexpr size_t kLongText = 1 << 20;  // which has a page to itself
  if (document.text.size() < kLongText) return out.Append(document.text);
  assert(out.size() == 0);
  out = Strings::OfOne(std::move(document.text));
}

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

absl::Status Batch::Encode(Vocabulary& vocabulary, Strings::Packing text_packing) {
  if (vectors.size() == 0) RETURN_IF_ERROR(vocabulary.Count(documents, vectors));
  for (size_t i = 0; i < documents.size(); ++i) {
    columns.Append(vectors[i], documents[i]);
    text_hashes.push_back(Hash128(documents[i].text));
  }
  pages[0] = StringPages(documents, text_packing, SizeOfText, MoveText);
  pages[1] = StringPages(documents, Strings::Packing::kRecords, SizeOfFields, AppendFields);
  pages[2] = StringPages(documents, Strings::Packing::kPlain, SizeOfNames, AppendNames);
  pages[3] = VectorPages(vectors);
  documents = std::vector<Document>();
  return absl::OkStatus();
}

}  // namespace docsim
