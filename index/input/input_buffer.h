#ifndef DOCSIM_INDEX_INPUT_INPUT_BUFFER_H_
#define DOCSIM_INDEX_INPUT_INPUT_BUFFER_H_

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

class Source {
 public:
  virtual ~Source() = default;

  // Waits for at least one byte, and no longer. Returns 0 at the end. `size` is at least 16 KiB.
  virtual absl::StatusOr<size_t> Read(char* out, size_t size) = 0;
};

// A window on a Source. Offsets count from the first byte not yet consumed, so they survive a Fill,
// which views do not. Its calls are the innermost loops of parsers, so a failure looks like the end
// of the input, and stays in status() for the end of the record.
class InputBuffer {
 public:
  static constexpr size_t kPadding = 64;  // readable after view()

  explicit InputBuffer(std::unique_ptr<Source> source) : source_(std::move(source)) {}

  std::string_view view() const { return {bytes_.get() + begin_, end_ - begin_}; }
  const absl::Status& status() const { return status_; }

  // The line of the first byte, from 1. LF, CRLF and CR each end a line.
  uint64_t line() const { return line_; }

  // Reads more. Fails with OutOfRange once the window is larger than a document may be.
  bool Fill();

  // The byte at `offset`, or -1 past the end.
  int At(size_t offset) {
    while (offset >= end_ - begin_) {
      if (!Fill()) return -1;
    }
    return static_cast<unsigned char>(view()[offset]);
  }

  // Reads no further than the first byte that differs.
  bool HasAt(size_t offset, std::string_view bytes);

  // The offset of the first byte from `from` on that is, or is not, in `set`; else of the end.
  size_t Find(size_t from, const char* set);
  size_t FindNot(size_t from, std::string_view set);

  // Views of the dropped bytes last until the next Fill. Only Consume counts lines.
  void Consume(size_t size);
  void Drop(size_t size) { begin_ += size; }

  // Consumes every leading byte that is in `set`, in constant memory.
  void ConsumeWhile(std::string_view set);

 private:
  void MakeRoom();

  std::unique_ptr<Source> source_;
  std::unique_ptr<char, decltype(&std::free)> bytes_{nullptr, std::free};
  size_t capacity_ = 0;
  size_t begin_ = 0;
  size_t end_ = 0;  // a NUL lies here
  bool ended_ = false;
  absl::Status status_;
  uint64_t line_ = 1;
  bool after_cr_ = false;
};

// `text` with each CRLF and CR as LF.
std::string WithLfLineEnds(std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_INPUT_BUFFER_H_
