#ifndef DOCSIM_INDEX_INPUT_FILE_TYPE_H_
#define DOCSIM_INDEX_INPUT_FILE_TYPE_H_

#include <optional>
#include <string>
#include <string_view>

#include "docsim/input.h"
#include "index/input/input_buffer.h"

namespace docsim {

// A format that docsim knows of and does not read.
struct ForeignFormat {
  const char* name;    // "a PDF"
  const char* remedy;  // a sentence
};

// What a file's name says.
struct FileType {
  std::string stem;  // without the extension and the compression suffix
  bool packed = false;
  bool has_extension = false;  // besides that suffix
  std::optional<Format> format;
  const ForeignFormat* foreign = nullptr;
};

FileType TypeOf(std::string_view path);

// Whether a file of this format is one document.
inline bool IsPage(Format format) {
  return format == Format::kText || format == Format::kHtml || format == Format::kMarkdown;
}

// "csv, tsv, ..."
std::string FormatNames();

// The foreign format whose signature `input` starts with, or null.
const ForeignFormat* ForeignSignature(InputBuffer& input);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_FILE_TYPE_H_
