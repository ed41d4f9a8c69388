#include <algorithm>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "base/quote.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/column_plan.h"
#include "index/input/decode.h"
#include "index/input/file_type.h"
#include "index/input/folder.h"
#include "index/input/input_buffer.h"
#include "index/input/input_file.h"
#include "index/input/json_parser.h"
#include "index/input/origins.h"
#include "index/input/page.h"
#include "index/input/record_errors.h"
#include "index/input/record_reader.h"

namespace docsim {
namespace {

constexpr size_t kMaxFilesNamed = 50;

absl::StatusOr<Format> ChooseFormat(const InputFile& file, const InputOptions& options) {
  const FileType type = TypeOf(file.path.native());
  if (type.foreign != nullptr && (file.in_folder || !options.format)) {
    return UnreadFormatError(*type.foreign);
  }
  if (options.format) return *options.format;
  if (type.format && !file.is_stdin()) return *type.format;
  return MakeError(kUnreadFormat, "the format is unknown. Name it with ", OptionName{"format"},
                   ": ", FormatNames(), ".");
}

// The format that the first line of a text file gives away.
std::optional<Format> DisguisedFormat(std::string_view text, const Columns& wanted) {
  constexpr size_t kLongestLine = 64 << 10;
  const std::string line(
      text.substr(0, text.substr(0, kLongestLine).find('\n')).substr(0, kLongestLine));
  if (line.size() + 1 >= text.size()) return std::nullopt;
  const int least_roles = wanted.text.empty() ? 2 : 1;
  std::vector<std::string> names;
  if (line.starts_with("{\"")) {
    for (const Field& member : JsonParser().Children(line)) names.push_back(member.key);
    return CountRoles(names, wanted) > 0 ? std::optional(Format::kJsonl) : std::nullopt;
  }
  for (const char delimiter : {'\t', ',', ';', '|'}) {
    if (line.size() > 1000 || !line.contains(delimiter)) continue;
    names = absl::StrSplit(absl::StrReplaceAll(line, {{"\"", ""}}), delimiter);
    const auto is_prose = [](const std::string& name) {
      return name.size() > 32 || name.ends_with('.');
    };
    if (CountRoles(names, wanted) >= least_roles && std::ranges::none_of(names, is_prose))
      return delimiter == '\t' ? Format::kTsv : Format::kCsv;
  }
  return std::nullopt;
}

}  // namespace

class DocumentReader::Impl {
 public:
  Impl(const std::vector<std::filesystem::path>& paths, Listing listing, InputOptions options,
       RecordMapper mapper)
      : files_(std::move(listing.files)),
        origins_(files_),
        options_(std::move(options)),
        mapper_(std::move(mapper)) {
    report_.bytes_total = listing.bytes;

    for (const std::filesystem::path& path : paths)
      empty_paths_.emplace_back(InputFile{path}.Name());
    for (const InputFile& file : listing.hidden) NoteUnread(file, /*is_meant=*/true);
    for (const InputFile& file : listing.specials) {
      PassOver(file, "this is not a plain file. Name it by itself to read it.");
    }
  }

  void StartJson(std::string json) {
    name_ = "the JSON";
    input_ = BufferOf(std::move(json));
    reader_ = NewJsonReader(input_, Format::kJson, options_, mapper_);
  }

  absl::StatusOr<std::optional<Document>> Next() {
    while (!finished_) {
      if (records_ == options_.limit || (reader_ == nullptr && next_file_ == files_.size())) {
        CloseFile();
        finished_ = true;
        if (absl::Status status = mapper_.Finish(); !status.ok()) return At(name_, status);
        RETURN_IF_ERROR(CheckOptionsWereUsed());
        break;
      }
      absl::StatusOr<std::optional<Document>> next =
          reader_ != nullptr ? NextRecord() : StartFile(files_[next_file_++]);
      if (next.ok() && !next->has_value()) continue;
      ++records_;
      if (next.ok()) {
        if (next_file_ > 0 &&
            !(reader_ != nullptr ? reader_->IsLoneGuess() && !file().in_folder : is_blank_page_))
          empty_paths_[file().given].reset();
        return next;
      }
      finished_ = !absl::IsInvalidArgument(next.status());
      if (finished_ && next_file_ > 0 && file().in_folder &&
          absl::IsFailedPrecondition(next.status())) {
        next = MakeError(next.status().code(), next.status(), " To leave the file out, pass ",
                         OptionName{"exclude"}, " or ", OptionName{"include"}, ".");
      }
      return At(Location(), next.status());
    }
    return std::nullopt;
  }

  // JSON that comes from a program is often one line.
  std::string Location() const {
    return files_.empty() ? absl::StrCat("record ", records_) : Place(name_, line_);
  }

  const InputReport& Report() {
    report_.columns = mapper_.used();
    report_.empty_paths.clear();
    for (size_t i = 0; finished_ && i < empty_paths_.size(); ++i) {
      if (empty_paths_[i]) report_.empty_paths.push_back(*empty_paths_[i]);
    }
    return report_;
  }

 private:
  const InputFile& file() const { return files_[next_file_ - 1]; }

  // A page's document, or nullopt if the file holds records or is passed over.
  absl::StatusOr<std::optional<Document>> StartFile(const InputFile& file) {
    name_ = file.Name();
    line_ = 0;
    records_before_file_ = records_;
    mapper_.StartFile();
    const absl::StatusOr<Format> format = OpenFile(file);
    if (format.status().code() == kUnreadFormat) {
      if (!file.in_folder) return AsFatal(format.status());
      PassOver(file, Message(format.status()).Spell(options_.speller));
      return std::nullopt;
    }
    RETURN_IF_ERROR(format.status());
    if (IsPage(*format)) {
      absl::StatusOr<Document> page = ReadPageFile(file, *format);
      if (page.ok()) return *std::move(page);
      absl::Status error = page.status();
      NoteUnread(file);
      if (!options_.columns.id && !file.is_stdin()) SetRecordId(name_, error);
      return error;
    }
    const bool is_table = *format == Format::kCsv || *format == Format::kTsv;
    (is_table ? has_tables_ : has_json_) = true;
    reader_ = (is_table ? NewTableReader : NewJsonReader)(input_, *format, options_, mapper_);
    return std::nullopt;
  }

  absl::Status CheckOptionsWereUsed() const {
    const char* unused = !has_tables_ && options_.no_header                  ? "no_header"
                         : !has_tables_ && options_.quotes                   ? "quotes"
                         : !has_json_ && options_.records && !files_.empty() ? "records"
                                                                             : nullptr;
    if (unused == nullptr || records_ == 0) return absl::OkStatus();
    return MakeError(absl::StatusCode::kFailedPrecondition, OptionName{unused},
                     " suits none of these files. Leave it out, or name their format with ",
                     OptionName{"format"}, ".");
  }

  absl::StatusOr<Format> OpenFile(const InputFile& file) {
    ASSIGN_OR_RETURN(const Format format, ChooseFormat(file, options_));
    ASSIGN_OR_RETURN(input_, OpenInput(file, options_.encoding, report_.bytes_read));
    return format;
  }

  absl::StatusOr<Document> ReadPageFile(const InputFile& file, Format format) {
    absl::StatusOr<Page> page = ReadPage(input_, format, options_.encoding);
    if (!page.ok()) {
      line_ = input_.line();
      return page.status();
    }
    if (format == Format::kText && !options_.format) {
      if (const std::optional<Format> other = DisguisedFormat(page->text, options_.columns)) {
        return BadArgument("its first line names columns. Read its records with ",
                           OptionName{"format", std::string(Name(*other))},
                           ", or all of it as one document with ", OptionName{"format", "text"},
                           ".");
      }
    }
    is_blank_page_ =
        page->front_matter.empty() && page->text.find_first_not_of(" \t\n") == std::string::npos;
    Document document = {
        .text = std::move(page->text), .title = std::move(page->title), .label = file.label};
    if (!file.is_stdin()) {
      document.id = name_;
      document.origin = origins_.Of(file);
      if (!document.title) document.title = Printable(TypeOf(file.path.native()).stem);
    }
    std::vector<Member> front_matter;
    for (const Field& field : page->front_matter)
      front_matter.push_back({field.key, {field.value, field.is_json}});
    return mapper_.MapPage(document, front_matter);
  }

  absl::StatusOr<std::optional<Document>> NextRecord() {
    absl::StatusOr<std::optional<Document>> next = reader_->Next();
    line_ = reader_->line();
    if (absl::IsOutOfRange(input_.status()))
      return AsFatal(absl::IsFailedPrecondition(next.status()) && line_ == 1 ? next.status()
                                                                             : input_.status());
    RETURN_IF_ERROR(input_.status());
    if (next.ok() && !next->has_value()) CloseFile();
    return next;
  }

  void CloseFile() {
    if (reader_ == nullptr) return;
    for (const std::string& warning : reader_->Warnings()) {
      report_.warnings.push_back(absl::StrCat(name_, ": ", warning));
    }
    if (!report_.records) report_.records = reader_->FoundRecords();
    if (records_ == records_before_file_ && next_file_ > 0) NoteUnread(file());
    reader_.reset();
  }

  // One that `is_meant` to be left out must not hold up every removal, as unknown records would.
  void NoteUnread(const InputFile& file, bool is_meant = false) {
    const std::optional<Format> format =
        options_.format ? options_.format : TypeOf(file.path.native()).format;
    std::error_code error;
    using enum PassedOver::Kind;
    const bool has_records = !is_meant && format && (!IsPage(*format) || options_.columns.id);
    const bool is_gone_folder =
        !TypeOf(file.path.native()).has_extension && !std::filesystem::exists(file.path, error);
    report_.passed_over.push_back({std::filesystem::is_directory(file.path, error) || is_gone_folder
                                       ? kFolder
                                   : has_records ? kRecords
                                                 : kPage,
                                   file.Name(), origins_.Of(file)});
  }

  void PassOver(const InputFile& file, const std::string& reason) {
    NoteUnread(file);
    if (++passed_over_ <= kMaxFilesNamed) {
      report_.warnings.push_back(absl::StrCat("passed over ", file.Name(), ": ", reason));
      return;
    }
    if (passed_over_ == kMaxFilesNamed + 1) {
      count_warning_ = report_.warnings.size();
      report_.warnings.emplace_back();
    }
    report_.warnings[count_warning_] = absl::StrCat("passed over ", passed_over_, " files in all");
  }

  std::vector<InputFile> files_;
  Origins origins_;
  InputOptions options_;
  RecordMapper mapper_;
  InputReport report_;
  size_t next_file_ = 0;
  std::string name_;  // of the current file
  uint64_t line_ = 0;
  InputBuffer input_{nullptr};
  std::unique_ptr<RecordReader> reader_;  // set while a file of records is open
  uint64_t records_ = 0;
  uint64_t records_before_file_ = 0;

  std::vector<std::optional<std::string>> empty_paths_;  // by the caller's order
  bool is_blank_page_ = false;
  bool has_tables_ = false;
  bool has_json_ = false;
  size_t passed_over_ = 0;
  size_t count_warning_ = 0;  // its place in the warnings
  bool finished_ = false;
};

absl::StatusOr<DocumentReader> DocumentReader::Open(const std::vector<std::filesystem::path>& paths,
                                                    InputOptions options) {
  RETURN_IF_ERROR(CheckEncoding(options.encoding));
  ASSIGN_OR_RETURN(RecordMapper mapper, RecordMapper::Create(options.columns, options.set));
  if (options.stream_folder) mapper.StartStream(*options.stream_folder);
  ASSIGN_OR_RETURN(Listing listing, ListFiles(paths, options));
  // So that a long add does not fail at its last file.
  for (const InputFile& file : listing.files) {
    if (file.in_folder) continue;
    if (const absl::Status status = ChooseFormat(file, options).status(); !status.ok()) {
      return At(file.Name(), AsFatal(status));
    }
  }
  return DocumentReader(
      std::make_unique<Impl>(paths, std::move(listing), std::move(options), std::move(mapper)));
}

absl::StatusOr<DocumentReader> DocumentReader::OpenJson(std::string json, InputOptions options) {
  ASSIGN_OR_RETURN(DocumentReader reader, Open({}, std::move(options)));
  reader.impl_->StartJson(std::move(json));
  return reader;
}

DocumentReader::DocumentReader(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
DocumentReader::DocumentReader(DocumentReader&&) noexcept = default;
DocumentReader& DocumentReader::operator=(DocumentReader&&) noexcept = default;
DocumentReader::~DocumentReader() = default;

absl::StatusOr<std::optional<Document>> DocumentReader::Next() { return impl_->Next(); }
std::string DocumentReader::Location() const { return impl_->Location(); }
const InputReport& DocumentReader::report() const { return impl_->Report(); }

}  // namespace docsim
