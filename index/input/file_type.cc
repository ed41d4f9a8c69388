#include "index/input/file_type.h"

#include <algorithm>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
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
    {Format::kText, "text", " txt text md markdown "},
    {Format::kHtml, "html", " html htm xhtml "},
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
    {{"a Parquet file", "Convert it with pandas.read_parquet(FILE).to_csv(OUT, index=False)."},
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

bool HasExtension(const std::filesystem::path& name, const char* extensions) {
  const std::string extension = absl::AsciiStrToLower(name.extension().native());
  return !extension.empty() && !absl::StrContains(extension, ' ') &&
         absl::StrContains(extensions, absl::StrCat(" ", extension.substr(1), " "));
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
    if (lower == known.name || HasExtension("x." + lower, known.extensions)) return known.format;
  }
  return absl::InvalidArgumentError(
      absl::StrCat("unknown format ", Quoted(name), ". Use one of: ", FormatNames()));
}

FileType TypeOf(const std::filesystem::path& path) {
  FileType type;
  std::filesystem::path name = path.filename();
  type.packed = HasExtension(name, kPackedExtensions);
  if (type.packed) name = name.stem();
  type.stem = name.stem();
  if (!name.has_extension()) type.format = Format::kText;
  for (const auto& known : kFormats) {
    if (HasExtension(name, known.extensions)) type.format = known.format;
  }
  if (type.format) return type;
  for (const auto& known : kForeignFormats) {
    if (HasExtension(name, known.extensions)) type.foreign = &known.format;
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
