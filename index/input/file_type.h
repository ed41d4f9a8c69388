#ifndef DOCSIM_INDEX_INPUT_FILE_TYPE_H_
#define DOCSIM_INDEX_INPUT_FILE_TYPE_H_

#include <filesystem>
#include <optional>
#include <string>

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
  std::optional<Format> format;
  const ForeignFormat* foreign = nullptr;
};

FileType TypeOf(const std::filesystem::path& path);

// "csv, tsv, ..."
std::string FormatNames();

// The foreign format whose signature `input` starts with, or null.
const ForeignFormat* ForeignSignature(InputBuffer& input);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_FILE_TYPE_H_
