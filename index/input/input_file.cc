#include "index/input/input_file.h"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <string_view>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/quote.h"

#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "index/input/decode.h"

#include "index/input/unpack.h"

namespace docsim {
namespace {

absl::Status LastError() { return FileError({errno, std::generic_category()}); }

class FileSource : public Source {
 public:
  FileSource(int descriptor, uint64_t& bytes_read)
      : descriptor_(descriptor), bytes_read_(bytes_read) {}
  FileSource(const FileSource&) = delete;
  FileSource& operator=(const FileSource&) = delete;
  ~FileSource() override { close(descriptor_); }

  absl::StatusOr<size_t> Read(char* out, size_t size) override {
    ssize_t got = 0;
    while ((got = read(descriptor_, out, size)) < 0) {
      if (pollfd ready{descriptor_, POLLIN}; errno == EAGAIN) {
        poll(&ready, 1, -1);  // the parent process left the pipe non-blocking
      } else if (errno != EINTR) {
        return LastError();
      }
    }
    bytes_read_ += got;
    return got;
  }

 private:
  int descriptor_;
  uint64_t& bytes_read_;
};

// Text may hold a stray NUL. In binary formats, and in UTF-16, control bytes are a tenth or more.
bool IsBinary(std::string_view start) {
  if (!start.contains('\0')) return false;
  const size_t controls = std::count_if(start.begin(), start.end(), [](unsigned char byte) {
    return byte < '\t' || (byte > '\r' && byte < ' ');
  });
  return controls > 1 + start.size() / 16;
}

class TextSource : public Source {
 public:
  explicit TextSource(std::string text) : text_(std::move(text)) {}

  absl::StatusOr<size_t> Read(char* out, size_t size) override {
    size = text_.copy(out, size, at_);
    at_ += size;
    return size;
  }

 private:
  std::string text_;
  size_t at_ = 0;
};

}  // namespace

std::string InputFile::Name() const {
  return is_stdin() ? "stdin" : Printable(path.lexically_normal().native());
}

absl::Status FileError(std::error_code error) {
  if (error == std::errc::no_such_file_or_directory || error == std::errc::not_a_directory) {
    return absl::NotFoundError("no such file or folder. Check the path.");
  }
  if (error == std::errc::is_a_directory) {
    return absl::InvalidArgumentError("this is a folder. Name one file.");
  }
  return absl::InternalError(absl::StrCat("cannot read it: ", error.message()));
}

absl::Status UnreadFormatError(const ForeignFormat& format) {
  return {kUnreadFormat,
          absl::StrCat("this is ", format.name, ", which docsim does not read. ", format.remedy)};
}

absl::StatusOr<InputBuffer> OpenInput(const InputFile& file, const std::string& encoding,
                                      uint64_t& bytes_read) {
  const int descriptor = file.is_stdin() ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                         : open(file.path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return LastError();
  InputBuffer input(std::make_unique<FileSource>(descriptor, bytes_read));
  if (IsPacked(input)) {
    input = InputBuffer(Unpack(std::move(input)));
  } else if (input.status().ok() && TypeOf(file.path.native()).packed) {
    return absl::FailedPreconditionError(
        "this is not gzip, xz or zstd data, so it is damaged or misnamed. Copy it again or rename "
        "it.");
  }
  if (const ForeignFormat* foreign = ForeignSignature(input)) return UnreadFormatError(*foreign);
  ASSIGN_OR_RETURN(input, Decode(std::move(input), encoding));
  input.At(0);
  RETURN_IF_ERROR(input.status());
  if (IsBinary(input.view().substr(0, 8192))) {
    return MakeError(kUnreadFormat,
                     "this is binary data, which docsim does not read. If it is UTF-16 text, pass ",
                     OptionName{"encoding", "utf-16"}, ".");
  }
  return input;
}

InputBuffer BufferOf(std::string text) {
  return InputBuffer(std::make_unique<TextSource>(std::move(text)));
}

}  // namespace docsim
