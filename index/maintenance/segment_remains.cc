#include "index/maintenance/segment_remains.h"

#include <algorithm>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "index/format/document_pages.h"
#include "proto/index.pb.h"
#include "storage/key_space.h"

namespace docsim {

SegmentRemains::SegmentRemains(const storage::File& table, SegmentId segment) : table_(table) {
  storage::ScanTable(table, [&](std::string_view key, std::string_view,
                                storage::ValueExtent extent) {
    const std::optional<storage::SegmentPageKey> page = storage::ParseSegmentKey(key);
    if (!page || page->segment != segment) return true;
    const SegmentPart part{page->part};
    if (part != SegmentPart::kVectors && part != SegmentPart::kLists)
      pages_[{part, page->page}] = extent;
    return part != SegmentPart::kDirectory;
  }).IgnoreError();

  auto directory = std::make_shared<proto::SegmentDirectory>();
  if (!LoadPage(SegmentPart::kDirectory, 0, *directory).ok()) directory->Clear();
  named_ = CountDocuments(SegmentPart::kNames, Names::kStrings, *directory->mutable_names());
  const uint32_t with_text = CountDocuments(SegmentPart::kTexts, 1, *directory->mutable_texts());
  const uint32_t with_fields =
      CountDocuments(SegmentPart::kFields, 1, *directory->mutable_fields());
  whole_ = std::min({named_, with_text, with_fields});
  size_ = std::max({named_, with_text, with_fields});
  reader_.emplace([this](SegmentPart part, uint32_t page,
                         storage::ProtoMessage& message) { return LoadPage(part, page, message); },
                  std::move(directory));
}

absl::Status SegmentRemains::LoadPage(SegmentPart part, uint32_t page,
                                      storage::ProtoMessage& message) const {
  const auto found = pages_.find({part, page});
  if (found == pages_.end()) return absl::DataLossError("the page is lost");
  return storage::ReadValue(table_, found->second, message);
}

// The number of documents that `firsts` leads to. Where the directory is lost, pages are counted,
// which can go on only up to the first one that is lost too.
uint32_t SegmentRemains::CountDocuments(SegmentPart part, size_t strings_each,
                                        Firsts& firsts) const {
  uint32_t end = 0;
  if (!firsts.empty()) {
    end = firsts[firsts.size() - 1];
    firsts.RemoveLast();
  }
  for (proto::StringPage page; LoadPage(part, firsts.size(), page).ok();) {
    firsts.Add(end);
    end += page.sizes_size() / strings_each;
  }
  return std::min(end, kMaxSegmentSize);
}

std::optional<std::string> SegmentRemains::Id(DocNumber number) {
  if (number >= named_) return std::nullopt;
  const absl::StatusOr<Names> names = reader_->ReadNames(number);
  return names.ok() ? std::optional(std::string(names->id)) : std::nullopt;
}

std::optional<Document> SegmentRemains::Read(DocNumber number) {
  if (number >= whole_) return std::nullopt;
  absl::StatusOr<Document> document = reader_->ReadDocument(number);
  return document.ok() ? std::optional(*std::move(document)) : std::nullopt;
}

}  // namespace docsim
