#include "index/input/unpack.h"

#define ZLIB_CONST
#include <lzma.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <new>
#include <utility>

#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"

namespace docsim {
namespace {

// Text shrinks about 4 times, and very repetitive records 50 times.
constexpr uint64_t kFreeExpansionBytes = uint64_t{320} << 20;
constexpr uint64_t kMaxExpansion = 200;
constexpr uint64_t kMaxWindowBytes = uint64_t{128} << 20;  // zstd's own default

bool IsGzip(InputBuffer& input) { return input.HasAt(0, "\x1f\x8b"); }
bool IsXz(InputBuffer& input) { return input.HasAt(0, "\xfd\x37zXZ"); }
bool IsZstd(InputBuffer& input) {
  // The second is a skippable frame, with which pzstd starts.
  return input.HasAt(0, "\x28\xb5\x2f\xfd") || input.HasAt(0, "\x50\x2a\x4d\x18");
}

// Reads streams that follow each other, as `cat a.gz b.gz` makes them, as one.
class Unpacker : public Source {
 public:
  explicit Unpacker(InputBuffer packed) : packed_(std::move(packed)) {}
  Unpacker(const Unpacker&) = delete;
  Unpacker& operator=(const Unpacker&) = delete;

  absl::StatusOr<size_t> Read(char* out, size_t size) override {
    for (;;) {
      if (between_streams_) {
        packed_.ConsumeWhile({"\0 \t\r\n", 5});  // padding, or a line end that a script added
        RETURN_IF_ERROR(packed_.status());
        if (packed_.view().empty()) return 0;
        Restart();
      }
      const Step step = Advance(packed_.view(), out, size);
      if (step.error != nullptr) return Refuse(absl::StrCat("is damaged (", step.error, ")"));
      packed_.Drop(step.read);
      between_streams_ = step.stream_ended;
      read_ += step.read;
      written_ += step.written;
      if (written_ > kFreeExpansionBytes && written_ / kMaxExpansion > read_) {
        return absl::FailedPreconditionError(
            absl::StrCat("the compressed data expands more than ", kMaxExpansion,
                         " times, which is the limit. If it is sound, unpack it first."));
      }
      if (step.written > 0) return step.written;
      if (step.read == 0 && !step.stream_ended && !packed_.Fill()) {
        RETURN_IF_ERROR(packed_.status());
        return Refuse("is cut off");
      }
    }
  }

 protected:
  struct Step {
    size_t read = 0;
    size_t written = 0;
    bool stream_ended = false;
    const char* error = nullptr;
  };

 private:
  static absl::Status Refuse(const std::string& fault) {
    return absl::FailedPreconditionError(
        absl::StrCat("the compressed data ", fault, ". Copy or download the file again."));
  }

  virtual void Restart() = 0;
  virtual Step Advance(std::string_view in, char* out, size_t size) = 0;

  InputBuffer packed_;
  bool between_streams_ = true;
  uint64_t read_ = 0;
  uint64_t written_ = 0;
};

// zlib and liblzma name their cursors alike.
template <typename Stream>
void Aim(Stream& stream, std::string_view in, char* out, size_t size) {
  stream.next_in = reinterpret_cast<const uint8_t*>(in.data());
  stream.avail_in = in.size();
  stream.next_out = reinterpret_cast<uint8_t*>(out);
  stream.avail_out = size;
}

class Gzip : public Unpacker {
 public:
  explicit Gzip(InputBuffer packed) : Unpacker(std::move(packed)) {
    if (inflateInit2(&stream_, 16 + MAX_WBITS) != Z_OK) throw std::bad_alloc();
  }
  ~Gzip() override { inflateEnd(&stream_); }

 private:
  void Restart() override { inflateReset(&stream_); }

  Step Advance(std::string_view in, char* out, size_t size) override {
    Aim(stream_, in, out, size);
    const int code = inflate(&stream_, Z_NO_FLUSH);
    if (code == Z_MEM_ERROR) throw std::bad_alloc();
    const bool failed = code != Z_OK && code != Z_STREAM_END && code != Z_BUF_ERROR;
    return {in.size() - stream_.avail_in, size - stream_.avail_out, code == Z_STREAM_END,
            failed ? zError(code) : nullptr};
  }

  z_stream stream_ = {};
};

class Xz : public Unpacker {
 public:
  using Unpacker::Unpacker;
  ~Xz() override { lzma_end(&stream_); }

 private:
  void Restart() override {
    if (lzma_stream_decoder(&stream_, kMaxWindowBytes, 0) != LZMA_OK) throw std::bad_alloc();
  }

  Step Advance(std::string_view in, char* out, size_t size) override {
    Aim(stream_, in, out, size);
    const lzma_ret code = lzma_code(&stream_, LZMA_RUN);
    if (code == LZMA_MEM_ERROR) throw std::bad_alloc();
    const bool failed = code != LZMA_OK && code != LZMA_STREAM_END && code != LZMA_BUF_ERROR;
    const char* error = code == LZMA_MEMLIMIT_ERROR ? "it asks for too much memory" : "data error";
    return {in.size() - stream_.avail_in, size - stream_.avail_out, code == LZMA_STREAM_END,
            failed ? error : nullptr};
  }

  lzma_stream stream_ = LZMA_STREAM_INIT;
};

class Zstd : public Unpacker {
 public:
  explicit Zstd(InputBuffer packed) : Unpacker(std::move(packed)), stream_(ZSTD_createDStream()) {
    if (stream_ == nullptr) throw std::bad_alloc();
  }
  ~Zstd() override { ZSTD_freeDStream(stream_); }

 private:
  void Restart() override { ZSTD_initDStream(stream_); }

  Step Advance(std::string_view in, char* out, size_t size) override {
    ZSTD_inBuffer from = {in.data(), in.size(), 0};
    ZSTD_outBuffer to = {out, size, 0};
    const size_t code = ZSTD_decompressStream(stream_, &to, &from);
    if (ZSTD_getErrorCode(code) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    return {from.pos, to.pos, code == 0, ZSTD_isError(code) ? ZSTD_getErrorName(code) : nullptr};
  }

  ZSTD_DStream* stream_;
};

}  // namespace

bool IsPacked(InputBuffer& input) { return IsGzip(input) || IsXz(input) || IsZstd(input); }

std::unique_ptr<Source> Unpack(InputBuffer packed) {
  if (IsGzip(packed)) return std::make_unique<Gzip>(std::move(packed));
  if (IsXz(packed)) return std::make_unique<Xz>(std::move(packed));
  return std::make_unique<Zstd>(std::move(packed));
}

}  // namespace docsim
