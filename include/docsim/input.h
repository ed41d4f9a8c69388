#ifndef DOCSIM_INPUT_H_
#define DOCSIM_INPUT_H_

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/settings.h"
#include "docsim/writer.h"

namespace docsim {

enum class Format { kCsv, kTsv, kJsonl, kJson, kText, kHtml, kMarkdown };

std::vector<Format> Formats();
std::string_view Name(Format format);
absl::StatusOr<Format> ParseFormat(std::string_view name);

// How a table marks a quote within a quoted cell; or that it quotes no cell.
enum class Quotes { kDouble, kBackslash, kNone };

std::vector<Quotes> QuoteStyles();
std::string_view Name(Quotes quotes);
absl::StatusOr<Quotes> ParseQuotes(std::string_view name);

struct InputOptions {
  std::optional<Format> format;  // by each file's extension if unset
  std::string encoding;          // UTF-8 if empty; a byte-order mark wins
  Columns columns;
  std::vector<std::pair<std::string, std::string>> set;  // fields, or "label", for every document
  std::optional<uint64_t> limit;                         // of records
  // For input that may never end: a folder, which must exist by the first record, for an unnamed
  // file that counts identical records without ids. Input of only bad records is then no error as a
  // whole.
  std::optional<std::filesystem::path> stream_folder;
  OptionSpeller speller = AsPlainName;  // for InputReport::warnings
  bool no_header = false;               // a table's columns are then "column_1", "column_2", ...
  std::optional<Quotes> quotes;         // if unset, as the table shows
  // The dotted path of the records in a JSON object. "." is the object itself, and "*" its members
  // or the rows of its columns. If unset, they are looked for.
  std::optional<std::string> records;
  // Shell patterns for what is found in folders, matched against its name or its path within. If
  // any are included, other files are not. Neither kind is any part of the input.
  std::vector<std::string> include, exclude;
};

// A file or folder that was not read, or not understood.
struct PassedOver {
  enum class Kind { kPage, kFolder, kRecords };  // what it would have given

  Kind kind = Kind::kPage;
  std::string id;  // its path
  std::shared_ptr<const FileOrigin> origin;
};

// What a reader has met so far.
struct InputReport {
  Columns columns;                     // those that were used
  std::vector<std::string> warnings;   // short rows, files passed over
  uint64_t bytes_read = 0;             // as they are on disk
  uint64_t bytes_total = 0;            // 0 if unknown
  std::optional<std::string> records;  // where they were found, if that was within a JSON object
  std::vector<PassedOver> passed_over;
  std::vector<std::string> empty_paths;  // at the end: those given that gave no sure record
};

// Streams documents from files, folders and standard input ("-"). On a pipe, a record is returned
// as soon as its last byte has arrived.
class DocumentReader {
 public:
  // NotFound if a path does not exist.
  static absl::StatusOr<DocumentReader> Open(const std::vector<std::filesystem::path>& paths,
                                             InputOptions options = {});

  // Reads `json` as a file of that format.
  static absl::StatusOr<DocumentReader> OpenJson(std::string json, InputOptions options = {});

  DocumentReader(DocumentReader&&) noexcept;
  DocumentReader& operator=(DocumentReader&&) noexcept;
  ~DocumentReader();

  // The next document, or nullopt at the end. An error names the file and line. After
  // InvalidArgument, a bad record, reading may go on. After any other error it may not:
  // FailedPrecondition is input that is unusable as a whole (no text column, a cut-off archive).
  absl::StatusOr<std::optional<Document>> Next();

  // The file and line of the record last returned.
  std::string Location() const;

  const InputReport& report() const;

 private:
  class Impl;
  explicit DocumentReader(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

// Whether a JSON object holds records, and is not one itself. InvalidArgument if it could be
// either.
absl::StatusOr<bool> HoldsRecords(std::string_view object, const InputOptions& options);

// Whether an error of DocumentReader::Next or Writer::Add concerns one record alone.
bool IsBadRecord(const absl::Status& status);

// `error` with "place: " before its message. It keeps the id of a bad record.
absl::Status At(const std::string& place, const absl::Status& error);

// The id of a bad record of DocumentReader::Next or Adder::Add, if it could be read.
std::optional<std::string> IdOfBadRecord(const absl::Status& status);

// Called now and then with the number of records so far. Returning false cancels.
using ReadProgress = std::function<bool(uint64_t records, const InputReport&)>;

// Visits each record that `reader` has left, or the error of reading it. Stops at, and returns, the
// first error of `visit`.
absl::Status ForEachRecord(DocumentReader& reader, const ReadProgress& progress,
                           absl::FunctionRef<absl::Status(absl::StatusOr<Document>)> visit);

struct AddAllOptions {
  AddOptions add;  // `unless_similar` is judged once all is read, by Writer::SkipSimilar
  // If set, a record that is unreadable or refused is reported here and passed over.
  std::function<void(const absl::Status&)> on_bad;
  std::function<void(std::string_view id, const AddOutcome&)> on_similar;
  ReadProgress progress;
  // If set, it takes over from `progress` while `unless_similar` is judged.
  std::function<bool(uint64_t done, uint64_t total)> comparing;
};

// Adds records of which some may be bad, from any source, without committing. Of the options,
// it leaves `progress` and `comparing` to its caller.
class Adder {
 public:
  // When `unless_similar` is judged: by Writer::SkipSimilar, or by each Writer::Add.
  enum class Judging { kAtFinish, kAtOnce };

  // Both must outlive this.
  Adder(Writer& writer, const AddAllOptions& options, Judging judging = Judging::kAtFinish)
      : writer_(writer), options_(options), judging_(judging) {}

  // `record` is a document, or the error of reading one. `place` says where it came from, for the
  // message if the writer refuses it. Nullopt for a bad record that went to `on_bad`.
  absl::StatusOr<std::optional<AddOutcome>> Add(absl::StatusOr<Document> record,
                                                absl::FunctionRef<std::string()> place);

  // After the last record.
  absl::Status Finish(const Work& work = {});

 private:
  bool judges_at_finish() const {
    return options_.add.unless_similar && judging_ == Judging::kAtFinish;
  }

  Writer& writer_;
  const AddAllOptions& options_;
  Judging judging_;
  std::string id_;  // of the last record, which the writer takes
};

// Adds all that `reader` holds, without committing. Errors name the file and line.
absl::Status AddAll(DocumentReader& reader, Writer& writer, const AddAllOptions& options = {});

// The whole text of one file, or of standard input ("-"): unpacked, decoded, and without markup.
absl::StatusOr<std::string> ReadText(const std::filesystem::path& path,
                                     const InputOptions& options = {});

// "english", "none", or the path of a UTF-8 file of words.
absl::StatusOr<StopWords> LoadStopWords(std::string_view name_or_path);

}  // namespace docsim

#endif  // DOCSIM_INPUT_H_
