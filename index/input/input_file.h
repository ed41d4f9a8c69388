#ifndef DOCSIM_INDEX_INPUT_INPUT_FILE_H_
#define DOCSIM_INDEX_INPUT_INPUT_FILE_H_

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "docsim/input.h"
#include "index/input/file_type.h"
#include "index/input/input_buffer.h"

namespace docsim {

// A file to read, or standard input.
struct InputFile {
  std::filesystem::path path;
  bool in_folder = false;            // found in a folder, not named by the caller
  std::optional<std::string> label;  // its first subfolder
  std::string real_path;             // empty for a pipe
  size_t given = 0;                  // which of the caller's paths led to it

  bool is_stdin() const { return path == "-"; }

  // For messages, and the id of a text file. Always UTF-8.
  std::string Name() const;
};

// The error for a failed system call on a file: NotFound or Internal.
absl::Status FileError(std::error_code error);

// The error for a format that docsim does not read. It has a code of its own, kUnreadFormat, since
// in a folder it only means that the file is passed over.
inline constexpr absl::StatusCode kUnreadFormat = absl::StatusCode::kUnimplemented;
absl::Status UnreadFormatError(const ForeignFormat& format);

// The file's content, unpacked and decoded. Adds what it reads from disk to `bytes_read`, which
// must outlive the result. Errors do not name the file.
absl::StatusOr<InputBuffer> OpenInput(const InputFile& file, const std::string& encoding,
                                      uint64_t& bytes_read);

// The same for text in memory.
InputBuffer BufferOf(std::string text);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_INPUT_FILE_H_
