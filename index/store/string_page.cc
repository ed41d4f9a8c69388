#include "index/store/string_page.h"

#include <zstd.h>

#include <memory>

#include "storage/disk.h"

namespace docsim {
namespace {

constexpr int kLevel = 1;

// Making a context takes longer than a page does, so each thread keeps one.
ZSTD_CCtx* Compressor() {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  return context.get();
}

ZSTD_DCtx* Decompressor() {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  return context.get();
}

}  // namespace

proto::StringPage Strings::Encode(Packing packing) const {
  proto::StringPage page;
  for (size_t i = 0; i < size(); ++i) {
    const std::optional<std::string_view> string = (*this)[i];
    page.add_sizes(string ? string->size() + 1 : 0);
  }
  if (packing == Packing::kCompressed) {
    std::string& packed = *page.mutable_zstd();
    packed.resize(bytes_.size());
    const size_t size = ZSTD_compressCCtx(Compressor(), packed.data(), packed.size(), bytes_.data(),
                                          bytes_.size(), kLevel);
    if (ZSTD_isError(size) == 0) {  // an error means that it would not shrink
      packed.resize(size);
      return page;
    }
  }
  page.set_plain(bytes_);
  return page;
}

absl::StatusOr<Strings> Strings::Decode(proto::StringPage page) {
  Strings strings;
  strings.starts_.reserve(page.sizes_size() + 1);
  uint64_t end = 0;
  for (const uint32_t size : page.sizes()) {
    if (size == 0) strings.starts_.back() |= kAbsent;
    end += size == 0 ? 0 : size - 1;
    strings.starts_.push_back(end);
  }
  size_t size = page.plain().size();
  if (page.has_zstd() && end < kAbsent) {
    strings.bytes_.resize(end);
    size = ZSTD_decompressDCtx(Decompressor(), strings.bytes_.data(), end, page.zstd().data(),
                               page.zstd().size());
  } else {
    strings.bytes_ = std::move(*page.mutable_plain());
  }
  if (size != end) return storage::Damaged("a page of strings has the wrong size");
  return strings;
}

}  // namespace docsim
