#include "index/format/string_page.h"

#define ZSTD_STATIC_LINKING_ONLY  // names ZSTD_c_literalCompressionMode
#include <zstd.h>

#include <memory>

#include "storage/errors.h"

namespace docsim {
namespace {

// At so low a level zstd hardly looks for repeats.
constexpr int kProseLevel = -1000;
constexpr int kRecordsLevel = 1;
constexpr int kTightLevel = 3;

template <typename Context>
Context* Allocated(Context* context) {
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

// Making a context takes longer than a page does, so each thread keeps one.
ZSTD_CCtx* Compressor() {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(
      Allocated(ZSTD_createCCtx()), ZSTD_freeCCtx);
  return context.get();
}

ZSTD_DCtx* Decompressor() {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(
      Allocated(ZSTD_createDCtx()), ZSTD_freeDCtx);
  return context.get();
}

}  // namespace

// "ab", an absent string, and "":
//
//   sizes           | 3  | 0 | 1 |    one more than the length
//   plain or zstd   | ab |            all of them end to end, as one frame
proto::StringPage Strings::Encode(Packing packing) const {
  proto::StringPage page;
  for (size_t i = 0; i < size(); ++i) {
    const std::optional<std::string_view> string = (*this)[i];
    page.add_sizes(string ? string->size() + 1 : 0);
  }
  if (packing != Packing::kPlain) {
    std::string& packed = *page.mutable_zstd();
    ZSTD_CCtx* const context = Compressor();
    ZSTD_CCtx_reset(context, ZSTD_reset_session_and_parameters);
    ZSTD_CCtx_setParameter(context, ZSTD_c_compressionLevel,
                           packing == Packing::kProse   ? kProseLevel
                           : packing == Packing::kTight ? kTightLevel
                                                        : kRecordsLevel);
    if (packing == Packing::kProse)
      ZSTD_CCtx_setParameter(context, ZSTD_c_hashLog, ZSTD_HASHLOG_MIN);
    // Negative levels turn this off.
    ZSTD_CCtx_setParameter(context, ZSTD_c_literalCompressionMode, 1);
    packed.resize_and_overwrite(bytes_.size(), [&](char* out, size_t room) {
      const size_t size = ZSTD_compress2(context, out, room, bytes_.data(), bytes_.size());
      return ZSTD_isError(size) == 0 ? size : 0;  // an error means that it would not shrink
    });
    if (!packed.empty()) return page;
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
    ZSTD_DCtx* const context = Decompressor();
    strings.bytes_.resize_and_overwrite(end, [&](char* out, size_t room) {
      size = ZSTD_decompressDCtx(context, out, room, page.zstd().data(), page.zstd().size());
      return size == room ? room : 0;
    });
  } else {
    strings.bytes_ = std::move(*page.mutable_plain());
  }
  if (size != end) return storage::Damaged("a page of strings has the wrong size");
  return strings;
}

}  // namespace docsim
