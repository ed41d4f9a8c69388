#ifndef DOCSIM_RECORD_H_
#define DOCSIM_RECORD_H_

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/document.h"

namespace docsim {

inline constexpr size_t kMaxColumns = 65536;

// Which columns of a record make a document. A name may be a dotted path into nested JSON.
struct Columns {
  std::optional<std::string> id;
  std::vector<std::string> text;
  std::optional<std::string> title;
  std::optional<std::string> label;
  std::vector<std::string> html;  // those that hold HTML, of which the text is kept
};

// A cell of a row, or the value of an object's member.
struct Value {
  std::string_view text;
  // Whether `text` is minified, valid JSON other than a string. JSON's null is a missing value.
  bool is_json = false;
  // Whether it spells a floating-point number that a program held. A table's whole numbers turn
  // into such where one is missing, so as an id, title or label 7.0 is "7", and past 2^53 it is no
  // id.
  bool is_float = false;
};

struct Member {
  std::string_view key;
  Value value;
};

// Records -> documents, by the rules that files follow: it chooses the columns, keeps the others as
// fields, and gives a record without an id one from its content. All strings must be UTF-8.
class RecordMapper {
 public:
  using Assignments = std::vector<std::pair<std::string, std::string>>;

  // `set` holds fields, or "label", for every document. InvalidArgument if it names another role.
  static absl::StatusOr<RecordMapper> Create(Columns wanted, Assignments set = {});

  RecordMapper(RecordMapper&&) noexcept;
  RecordMapper& operator=(RecordMapper&&) noexcept;
  ~RecordMapper();

  // Starts a table. FailedPrecondition if it lacks a text column or a wanted one.
  absl::Status SetHeader(std::span<const std::string> names);

  // A row of that table, with a cell for each column. An empty cell is no id, title or label.
  absl::StatusOr<Document> MapRow(std::span<const Value> cells);

  // A record that names its own columns. InvalidArgument if it has no text column.
  absl::StatusOr<Document> MapObject(std::span<const Member> members);

  // A text that is no record, with `set` applied. Without an id it gets one from its content.
  Document MapText(Document document);

  // A file that is one document. Its front matter is a record, which wins over the title and label
  // of `page`. The id and text stay, unless wanted columns are there.
  absl::StatusOr<Document> MapPage(const Document& page, std::span<const Member> front_matter);

  // As InputOptions::stream_folder, for MapRow and MapObject. A failure to use the folder is
  // Internal.
  void StartStream(std::filesystem::path folder);

  // Twins get distinct ids by their order in one file. This starts the count afresh.
  void StartFile();

  // FailedPrecondition if there were records, and none had a text column or one of the wanted ones.
  absl::Status Finish() const;

  // The columns that were used so far.
  const Columns& used() const;

 private:
  class Impl;
  explicit RecordMapper(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

// The id, text, title, label, field or dotted path `key`. A field may have another letter case.
std::optional<Field> FindValue(const Document& record, const std::string& key);

// One JSON object as a document, by the same rules. It may lack a text.
absl::StatusOr<Document> ParseRecord(std::string_view json);

}  // namespace docsim

#endif  // DOCSIM_RECORD_H_
