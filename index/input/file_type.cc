#include "index/input/file_type.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"

#include "absl/strings/str_cat.h"
#include "base/names.h"
#include "base/quote.h"

namespace docsim {
namespace {

// Lists of extensions have a space on either side of each.
constexpr char kPackedExtensions[] = " gz gzip xz zst zstd ";

constexpr struct KnownFormat {
  Format format;
  std::string_view name;
  const char* extensions;
} kFormats[] = {
    {Format::kCsv, "csv", " csv "},
    {Format::kTsv, "tsv", " tsv tab "},
    {Format::kJsonl, "jsonl", " jsonl ndjson "},
    {Format::kJson, "json", " json "},
    {Format::kText, "text", " txt text "},
    {Format::kHtml, "html", " html htm xhtml "},
    {Format::kMarkdown, "markdown", " md markdown mdx "},
};

constexpr struct {
  ForeignFormat format;
  const char* extensions;
  std::string_view signature;
} kForeignFormats[] = {
    {{"an Excel or other spreadsheet workbook", "Save it as \"CSV UTF-8\"."},
     " xlsx xlsm xlsb xls ods numbers ",
     ""},
    {{"a word processor's document", "Save it as plain text, or convert it with pandoc."},
     " docx doc odt rtf hwp hwpx pages pptx ppt epub ",
     "{\\rtf1"},
    {{"an old Office file (xls, doc)", "Save it as \"CSV UTF-8\" or as plain text."},
     "",
     "\xd0\xcf\x11\xe0"},
    {{"a PDF", "Convert it with pdftotext."}, " pdf ", "%PDF-"},
    {{"a Parquet file",
      "In Python, add pandas.read_parquet(FILE), or save that with to_csv(OUT, index=False)."},
     " parquet pq ",
     "PAR1\x15"},
    {{"a zip archive", "Unpack it with unzip or, if it is an xlsx workbook, save it as CSV."},
     " zip ",
     "PK\x03\x04"},
    {{"an archive", "Unpack it and add the folder."}, " tar tgz txz 7z rar ", ""},
    {{"a bzip2 file", "Unpack it with bunzip2."}, " bz2 ", ""},
    {{"an SQLite database", "Export a table with sqlite3 -csv -header."},
     " sqlite sqlite3 ",
     {"SQLite format 3\0", 16}},
    {{"an image", "Extract its text with an OCR program."},
     " png gif webp bmp tif tiff heic ico svg ",
     "\x89PNG"},
    {{"a JPEG image", "Extract its text with an OCR program."}, " jpg jpeg ", "\xff\xd8\xff"},
};

// Takes the extension off `name`, and returns it as the lists have it; or "" if there is none.
std::string TakeExtension(std::string_view& name) {
  const size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || dot == 0) return "";
  std::string extension = absl::AsciiStrToLower(std::string(name.substr(dot + 1)));
  std::ranges::replace(extension, ' ', '_');
  name = name.substr(0, dot);
  return " " + extension + " ";
}

bool IsListed(const std::string& extension, std::string_view extensions) {
  return !extension.empty() && extensions.contains(extension);
}

}  // namespace

std::vector<Format> Formats() {
  std::vector<Format> formats;
  for (const auto& known : kFormats) formats.push_back(known.format);
  return formats;
}

std::string_view Name(Format format) {
  return std::ranges::find(kFormats, format, &KnownFormat::format)->name;
}

std::string FormatNames() {
  std::string names;
  for (const auto& known : kFormats) names.append(names.empty() ? "" : ", ").append(known.name);
  return names;
}

absl::StatusOr<Format> ParseFormat(std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  for (const auto& known : kFormats) {
    if (lower == known.name || IsListed(" " + lower + " ", known.extensions)) return known.format;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown format ", Quoted(name), ". Use one of: ", FormatNames()));
}

std::vector<Quotes> QuoteStyles() { return {Quotes::kDouble, Quotes::kBackslash, Quotes::kNone}; }

std::string_view Name(Quotes quotes) {
  return quotes == Quotes::kDouble ? "double" : quotes == Quotes::kBackslash ? "backslash" : "none";
}

absl::StatusOr<Quotes> ParseQuotes(std::string_view name) {
  return ParseName("way to quote", QuoteStyles(), name);
}

FileType TypeOf(std::string_view path) {
  FileType type;
  std::string_view name = path.substr(path.rfind('/') + 1);
  std::string extension = TakeExtension(name);
  type.packed = IsListed(extension, kPackedExtensions);
  if (type.packed) extension = TakeExtension(name);
  type.stem = name;
  type.has_extension = !extension.empty();
  if (extension.empty()) type.format = Format::kText;
  for (const auto& known : kFormats) {
    if (IsListed(extension, known.extensions)) type.format = known.format;
  }
  if (type.format) return type;
  for (const auto& known : kForeignFormats) {
    if (IsListed(extension, known.extensions)) type.foreign = &known.format;
  }
  return type;
}

const ForeignFormat* ForeignSignature(InputBuffer& input) {
  for (const auto& known : kForeignFormats) {
    if (!known.signature.empty() && input.HasAt(0, known.signature)) return &known.format;
  }
  return nullptr;
}

}  // namespace docsim
