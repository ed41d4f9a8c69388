#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "base/utf8.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/message.h"
#include "docsim/record.h"
#include "docsim/status_macros.h"
#include "index/input/column_plan.h"
#include "index/input/csv_header.h"
#include "index/input/csv_row.h"
#include "index/input/decode.h"
#include "index/input/input_buffer.h"
#include "index/input/record_errors.h"
#include "index/input/record_reader.h"

namespace docsim {
namespace {

bool IsBlankCell(const Value& cell) {
  return cell.text.find_first_not_of(" \t") == std::string::npos;
}

// Counts rows of one kind for a single warning.
struct Tally {
  uint64_t rows = 0;
  uint64_t first_line = 0;

  void Add(uint64_t line) {
    if (rows++ == 0) first_line = line;
  }

  void Report(const char* what, std::vector<std::string>& warnings) const {
    if (rows == 0) return;
    warnings.push_back(absl::StrCat(rows, rows == 1 ? " row " : " rows ", what, " (",
                                    rows == 1 ? "" : "first on ", "line ", first_line, ")"));
  }
};

class TableReader : public RecordReader {
 public:
  TableReader(InputBuffer& input, Format format, const InputOptions& options, RecordMapper& mapper)
      : input_(input), format_(format), options_(options), mapper_(mapper) {}

  absl::StatusOr<std::optional<Document>> Next() override {
    if (header_line_ == 0) RETURN_IF_ERROR(ReadHeader());
    const size_t columns = header_.names.size();
    while (columns > 0) {
      input_.ConsumeWhile("\r\n");
      line_ = input_.line();
      if (input_.At(0) < 0) break;
      const absl::Status parsed = row_.Parse(input_, 0, header_.dialect);
      const std::string_view raw = input_.view().substr(0, row_.end());
      input_.Consume(raw.size());
      RETURN_IF_ERROR(input_.status());
      if (!IsUtf8(raw)) return WrongEncodingError(options_.encoding);
      RETURN_IF_ERROR(parsed);

      std::vector<Value>& cells = row_.cells();
      const size_t filled =
          cells.rend() - std::find_if_not(cells.rbegin(), cells.rend(), IsBlankCell);
      // In a table of one column, "" is how an empty cell differs from a blank line.
      if (filled == 0 && !(columns == 1 && raw == "\"\"")) continue;
      if (raw == "```" && columns > 1)
        continue;  // the end of a table that was pasted from Markdown
      if (filled > columns && header_.dialect.quotes != Quotes::kBackslash &&
          raw.contains("\\\"")) {
        return BadArgument(
            "the row has too many cells, and a quote with a backslash before it. Read such a file "
            "with ",
            OptionName{"quotes", "backslash"}, ", or pass ", SkipBad(), ".");
      }
      if (filled > columns) {
        return BadArgument(
            "the row has ", filled,
            options_.no_header ? " cells and the first has " : " cells and the header has ",
            columns, ". Put quotes around a cell that holds the delimiter, or pass ", SkipBad(),
            ".");
      }
      if (std::exchange(ended_with_backslash_, raw.ends_with('\\')) &&
          cells.size() < header_.named && !options_.quotes) {
        return BadArgument(
            "the row has too few cells, and the one above ends with a backslash. Read such a file "
            "with ",
            OptionName{"quotes", "backslash"}, ", or pass ", SkipBad(), ".");
      }
      if (cells.size() < header_.named) short_rows_.Add(line_);
      if (row_.doubted_quotes()) unquoted_rows_.Add(line_);
      cells.resize(std::max(filled, std::min(cells.size(), header_.named)));
      cells.resize(columns);
      if (!RepeatsHeader(cells)) return mapper_.MapRow(cells);
      repeated_headers_.Add(line_);
    }
    return std::nullopt;
  }

  std::vector<std::string> Warnings() const override {
    std::vector<std::string> warnings;
    if (header_.lines_above > 0) {
      warnings.push_back(
          absl::StrCat("the header is on line ", header_line_, "; passed over what is above it"));
    }
    short_rows_.Report("with too few cells; the rest were taken as empty", warnings);
    const Message unquoted("with a quote that was taken as a character; if it starts a cell, pass ",
                           OptionName{"quotes", "double"});
    unquoted_rows_.Report(unquoted.Spell(options_.speller).c_str(), warnings);
    repeated_headers_.Report("repeating the header; passed over", warnings);
    return warnings;
  }

 private:
  absl::Status ReadHeader() {
    input_.ConsumeWhile("\r\n");
    header_ = (options_.no_header ? SupposeHeader : FindHeader)(
        input_, format_ == Format::kTsv ? '\t' : ',', options_);
    input_.Consume(header_.start);
    line_ = header_line_ = input_.line();
    input_.Consume(header_.end - header_.start);
    if (header_.names.empty()) return absl::OkStatus();
    if (!std::all_of(header_.names.begin(), header_.names.end(), IsUtf8)) {
      return AsFatal(WrongEncodingError(options_.encoding));
    }
    if (options_.no_header && header_.named == 1 && options_.columns.text.empty())
      header_.names = {"text"};
    absl::Status status = mapper_.SetHeader(header_.names);
    if (status.ok() || options_.no_header || CountRoles(header_.names, options_.columns) > 0)
      return status;
    return MakeError(status.code(), status, " If that line is data, pass ",
                     OptionName{"no_header", OptionName::kOn},
                     ": the columns are then column_1, column_2 and so on.");
  }

  // Files that were joined with `cat` repeat their header, and their byte-order mark.
  bool RepeatsHeader(std::span<const Value> cells) const {
    const auto same = [](const Value& cell, const std::string& name) {
      return cell.text == name || (cell.text.starts_with("\ufeff") && cell.text.substr(3) == name);
    };
    return cells.size() > 1 && std::equal(cells.begin(), cells.end(), header_.names.begin(), same);
  }

  InputBuffer& input_;
  Format format_;
  const InputOptions& options_;
  RecordMapper& mapper_;
  CsvHeader header_;
  uint64_t header_line_ = 0;
  CsvRow row_;
  bool ended_with_backslash_ = false;
  Tally short_rows_;
  Tally unquoted_rows_;
  Tally repeated_headers_;
};

}  // namespace

std::unique_ptr<RecordReader> NewTableReader(InputBuffer& input, Format format,
                                             const InputOptions& options, RecordMapper& mapper) {
  return std::make_unique<TableReader>(input, format, options, mapper);
}

}  // namespace docsim
