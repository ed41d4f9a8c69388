#include "index/input/csv_row.h"

#include <algorithm>

#include "docsim/message.h"
#include "index/input/record_errors.h"

namespace docsim {
namespace {

OptionName QuotesOption(Quotes quotes) { return {"quotes", std::string(Name(quotes))}; }

// The offset of the first of `stops` from `at` on that no backslash escapes.
size_t FindUnescaped(InputBuffer& input, size_t at, const char* stops, bool has_escapes) {
  if (!has_escapes) return input.Find(at, stops);
  const std::string with_backslash = std::string(stops) + '\\';
  while (input.At(at = input.Find(at, with_backslash.c_str())) == '\\') at += 2;
  return at;
}

// The offset of the first quote from `at` on that is not doubled, or of the input's end.
size_t ClosingQuote(InputBuffer& input, size_t at, bool has_escapes) {
  while (input.At(at = FindUnescaped(input, at, "\"", has_escapes)) >= 0 && input.At(at + 1) == '"')
    at += 2;
  return at;
}

bool IsFullRow(std::string_view line, const Dialect& dialect) {
  return static_cast<size_t>(std::ranges::count(line, dialect.delimiter)) + 1 == dialect.columns;
}

// The share of the lines after that at `from` that are rows of their own, and not merely indented;
// 1 if there are none.
double ShareOfFullRows(std::string_view lines, size_t from, const Dialect& dialect) {
  size_t all = 0;
  size_t full = 0;
  for (size_t at = from;
       (at = lines.find_first_not_of("\r\n", lines.find_first_of("\r\n", at))) != lines.npos;
       ++all) {
    const std::string_view line = lines.substr(at, lines.find_first_of("\r\n", at) - at);
    full +=
        (line[0] != dialect.delimiter || lines[0] == dialect.delimiter) && IsFullRow(line, dialect);
  }
  return all == 0 ? 1 : static_cast<double>(full) / static_cast<double>(all);
}

// As MySQL and PostgreSQL write them. A backslash before anything else is a character.
std::string Unescaped(std::string_view raw, bool quoted, char delimiter) {
  std::string text;
  for (size_t at = 0; at < raw.size(); ++at) {
    const char next = at + 1 < raw.size() ? raw[at + 1] : ' ';
    const size_t control = std::string_view("nrt").find(next);
    const bool is_escape = raw[at] == '\\' && (control != raw.npos || next == delimiter ||
                                               std::string_view("\"'\\\r\n").contains(next));
    if (is_escape || (quoted && raw[at] == '"')) ++at;
    text += is_escape && control != raw.npos ? "\n\r\t"[control] : raw[at];
  }
  return text;
}

}  // namespace

absl::StatusOr<std::optional<size_t>> CsvRow::FindClose(InputBuffer& input, size_t row_start,
                                                        size_t start, size_t open,
                                                        const Dialect& dialect) {
  const char stops[] = {dialect.delimiter, '\r', '\n', 0};
  const bool tabs = dialect.delimiter == '\t';
  const size_t close = ClosingQuote(input, open + 1, dialect.quotes == Quotes::kBackslash);
  const bool is_closed = input.At(close) >= 0;
  const int next = is_closed ? input.At(input.FindNot(close + 1, " ")) : 0;
  const bool ends_cell =
      is_closed && (next < 0 || next == dialect.delimiter || next == '\r' || next == '\n');
  if (ends_cell && !tabs) return close;

  const size_t plain_end = input.Find(start, stops);
  const bool has_doubled =
      ends_cell && input.view().substr(open + 1, close - open - 1).contains('"');
  if (ends_cell && (plain_end > close || has_seen_quoting_)) {
    has_seen_quoting_ |= has_doubled;
    return close;
  }
  // A quotation starts the cell, in a file whose writer does not quote.
  if (!ends_cell && is_closed && (tabs || open > start) && plain_end > close &&
      input.At(close - 1) != '\\')
    return std::nullopt;

  const size_t line_end = input.Find(start, "\r\n");
  const size_t last_line_end = ends_cell ? input.Find(close, "\r\n") : line_end;
  const std::string_view line = input.view().substr(row_start, line_end - row_start);
  // Many programs write tabs and quote nothing. Each of their lines is a whole row.
  const bool may_be_plain = tabs && !dialect.quotes && !has_seen_quoting_ && dialect.columns > 1 &&
                            IsFullRow(line, dialect);
  if (ends_cell) {
    const double share =
        may_be_plain ? ShareOfFullRows(input.view().substr(row_start, last_line_end - row_start),
                                       open - row_start, dialect)
                     : 0;
    if (share <= 0.5) {
      has_seen_quoting_ = true;
      return close;
    }
    if (share < 1 || has_doubled) {
      return BadArgument(
          "a quote here opens a cell of several lines, or is only a character. Say which with ",
          QuotesOption(Quotes::kDouble), " or ", QuotesOption(Quotes::kNone));
    }
    doubted_quotes_ = true;
    return std::nullopt;
  }
  if (dialect.quotes != Quotes::kBackslash && line.contains("\\\"")) {
    return BadArgument("a quote has a backslash before it. Read such a file with ",
                       QuotesOption(Quotes::kBackslash));
  }
  if (may_be_plain) return std::nullopt;
  return BadArgument("a quote is never closed",
                     is_closed ? ", or a quote inside a quoted cell is not doubled" : "",
                     ". If the file quotes no cell, pass ", QuotesOption(Quotes::kNone),
                     ". Otherwise correct it");
}

absl::Status CsvRow::Parse(InputBuffer& input, size_t start, const Dialect& dialect) {
  extents_.clear();
  cells_.clear();
  rewritten_.clear();
  doubted_quotes_ = false;
  const char stops[] = {dialect.delimiter, '\r', '\n', 0};
  const auto refuse = [&](const absl::Status& fault) {
    end_ = input.Find(start, "\r\n");
    return BadArgument(fault, ", or pass ", SkipBad(), ".");
  };
  for (const size_t row_start = start;; start = end_ + 1) {
    if (extents_.size() == kMaxColumns) {
      return refuse(
          BadArgument("the row has more than the limit of ", kMaxColumns, " cells. Shorten it"));
    }
    const size_t open = dialect.delimiter == '\t' ? start : input.FindNot(start, " ");
    absl::StatusOr<std::optional<size_t>> close = std::nullopt;
    if (dialect.quotes != Quotes::kNone && input.At(open) == '"')
      close = FindClose(input, row_start, start, open, dialect);
    if (!close.ok()) return refuse(close.status());
    if (close->has_value()) {
      end_ = input.FindNot(**close + 1, " ");
      extents_.push_back({open + 1, **close, true});
    } else {
      end_ = FindUnescaped(input, start, stops, dialect.quotes == Quotes::kBackslash);
      extents_.push_back({start, end_, false});
    }
    if (input.At(end_) != dialect.delimiter) break;
  }
  for (const Extent& cell : extents_) {
    const std::string_view raw = input.view().substr(cell.start, cell.end - cell.start);
    const bool is_null = dialect.quotes == Quotes::kBackslash && !cell.quoted && raw == "\\N";
    cells_.push_back({is_null ? "" : Content(raw, cell.quoted, dialect)});
  }
  return absl::OkStatus();
}

std::string_view CsvRow::Content(std::string_view raw, bool quoted, const Dialect& dialect) {
  while (!quoted && dialect.padded && raw.starts_with(' ')) raw.remove_prefix(1);
  while (!quoted && dialect.padded && raw.ends_with(' ')) raw.remove_suffix(1);
  if (quoted && dialect.ends_with_cr && raw.contains('\r')) {
    raw = rewritten_.emplace_back(WithLfLineEnds(raw));
  }
  if (dialect.quotes == Quotes::kBackslash)
    return rewritten_.emplace_back(Unescaped(raw, quoted, dialect.delimiter));
  size_t quote = quoted ? raw.find('"') : std::string_view::npos;
  if (quote == std::string_view::npos) return raw;
  std::string& single = rewritten_.emplace_back();
  single.reserve(raw.size());
  for (; quote != std::string_view::npos; quote = raw.find('"')) {
    single += raw.substr(0, quote + 1);
    raw.remove_prefix(quote + 2);
  }
  return single += raw;
}

}  // namespace docsim
