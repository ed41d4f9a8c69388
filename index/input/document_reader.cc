#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/quote.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/decode.h"
#include "index/input/file_type.h"
#include "index/input/folder.h"
#include "index/input/input_buffer.h"
#include "index/input/input_file.h"
#include "index/input/record_errors.h"
#include "index/input/record_reader.h"

namespace docsim {
namespace {

constexpr size_t kMaxFilesNamed = 50;

absl::StatusOr<Format> ChooseFormat(const InputFile& file, const InputOptions& options) {
  const FileType type = TypeOf(file.path);
  if (type.foreign != nullptr && (file.in_folder || !options.format)) {
    return UnreadFormatError(*type.foreign);
  }
  if (options.format) return *options.format;
  if (type.format && !file.is_stdin()) return *type.format;
  return MakeError(kUnreadFormat, "the format is unknown. Name it with ", OptionName{"format"},
                   ": ", FormatNames(), ".");
}

}  // namespace

class DocumentReader::Impl {
 public:
  Impl(Listing listing, InputOptions options, RecordMapper mapper)
      : files_(std::move(listing.files)), options_(std::move(options)), mapper_(std::move(mapper)) {
    report_.bytes_total = listing.bytes;
    for (const std::string& name : listing.specials) {
      PassOver(name, "this is not a plain file. Name it by itself to read it.");
    }
  }

  absl::StatusOr<std::optional<Document>> Next() {
    while (!finished_) {
      if (records_ == options_.limit || (reader_ == nullptr && next_file_ == files_.size())) {
        CloseFile();
        finished_ = true;
        if (absl::Status status = mapper_.Finish(); !status.ok()) return At(name_, status);
        break;
      }
      absl::StatusOr<std::optional<Document>> next =
          reader_ != nullptr ? NextRecord() : StartFile(files_[next_file_++]);
      if (next.ok() && !next->has_value()) continue;
      ++records_;
      if (next.ok()) return next;
      finished_ = !absl::IsInvalidArgument(next.status());
      return At(Location(), next.status());
    }
    return std::nullopt;
  }

  std::string Location() const { return Place(name_, line_); }

  const InputReport& Report() {
    report_.columns = mapper_.used();
    return report_;
  }

 private:
  // A text file's document, or nullopt if the file holds records or is passed over.
  absl::StatusOr<std::optional<Document>> StartFile(const InputFile& file) {
    name_ = file.Name();
    line_ = 0;
    mapper_.StartFile();
    const absl::StatusOr<Format> format = OpenFile(file);
    if (format.status().code() == kUnreadFormat) {
      if (!file.in_folder) return AsFatal(format.status());
      PassOver(name_, Message(format.status()).Spell(options_.speller));
      return std::nullopt;
    }
    RETURN_IF_ERROR(format.status());
    if (*format == Format::kText || *format == Format::kHtml) return ReadTextFile(file, *format);
    const bool is_table = *format == Format::kCsv || *format == Format::kTsv;
    reader_ = (is_table ? NewTableReader : NewJsonReader)(input_, *format, options_, mapper_);
    return std::nullopt;
  }

  absl::StatusOr<Format> OpenFile(const InputFile& file) {
    ASSIGN_OR_RETURN(const Format format, ChooseFormat(file, options_));
    ASSIGN_OR_RETURN(input_, OpenInput(file, options_.encoding, report_.bytes_read));
    return format;
  }

  absl::StatusOr<std::optional<Document>> ReadTextFile(const InputFile& file, Format format) {
    absl::StatusOr<std::string> text = ReadWhole(input_, format, options_.encoding);
    if (!text.ok()) {
      line_ = input_.line();
      return text.status();
    }
    Document document = {.text = *std::move(text), .label = file.label};
    if (!file.is_stdin()) {
      document.id = name_;
      document.title = Printable(TypeOf(file.path).stem);
    }
    return mapper_.MapText(std::move(document));
  }

  absl::StatusOr<std::optional<Document>> NextRecord() {
    absl::StatusOr<std::optional<Document>> next = reader_->Next();
    line_ = reader_->line();
    if (absl::IsOutOfRange(input_.status())) {
      return AsFatal(input_.status());
    }
    RETURN_IF_ERROR(input_.status());
    if (next.ok() && !next->has_value()) CloseFile();
    return next;
  }

  void CloseFile() {
    if (reader_ == nullptr) return;
    for (const std::string& warning : reader_->Warnings()) {
      report_.warnings.push_back(absl::StrCat(name_, ": ", warning));
    }
    reader_.reset();
  }

  void PassOver(const std::string& name, const std::string& reason) {
    if (++passed_over_ <= kMaxFilesNamed) {
      report_.warnings.push_back(absl::StrCat("passed over ", name, ": ", reason));
      return;
    }
    if (passed_over_ == kMaxFilesNamed + 1) {
      count_warning_ = report_.warnings.size();
      report_.warnings.emplace_back();
    }
    report_.warnings[count_warning_] = absl::StrCat("passed over ", passed_over_, " files in all");
  }

  std::vector<InputFile> files_;
  InputOptions options_;
  RecordMapper mapper_;
  InputReport report_;
  size_t next_file_ = 0;
  std::string name_;  // of the current file
  uint64_t line_ = 0;
  InputBuffer input_{nullptr};
  std::unique_ptr<RecordReader> reader_;  // set while a file of records is open
  uint64_t records_ = 0;
  size_t passed_over_ = 0;
  size_t count_warning_ = 0;  // its place in the warnings
  bool finished_ = false;
};

absl::StatusOr<DocumentReader> DocumentReader::Open(const std::vector<std::filesystem::path>& paths,
                                                    InputOptions options) {
  RETURN_IF_ERROR(CheckEncoding(options.encoding));
  ASSIGN_OR_RETURN(RecordMapper mapper, RecordMapper::Create(options.columns, options.set));
  if (options.stream_folder) mapper.StartStream(*options.stream_folder);
  ASSIGN_OR_RETURN(Listing listing, ListFiles(paths));
  // So that a long add does not fail at its last file.
  for (const InputFile& file : listing.files) {
    if (file.in_folder) continue;
    if (const absl::Status status = ChooseFormat(file, options).status(); !status.ok()) {
      return At(file.Name(), AsFatal(status));
    }
  }
  return DocumentReader(
      std::make_unique<Impl>(std::move(listing), std::move(options), std::move(mapper)));
}

DocumentReader::DocumentReader(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
DocumentReader::DocumentReader(DocumentReader&&) noexcept = default;
DocumentReader& DocumentReader::operator=(DocumentReader&&) noexcept = default;
DocumentReader::~DocumentReader() = default;

absl::StatusOr<std::optional<Document>> DocumentReader::Next() { return impl_->Next(); }
std::string DocumentReader::Location() const { return impl_->Location(); }
const InputReport& DocumentReader::report() const { return impl_->Report(); }

}  // namespace docsim
