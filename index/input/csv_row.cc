#include "index/input/csv_row.h"

#include "absl/strings/str_cat.h"
#include "docsim/message.h"
#include "index/input/record_errors.h"

namespace docsim {
namespace {

// The offset of the first quote from `at` on that is not doubled, or of the input's end.
size_t ClosingQuote(InputBuffer& input, size_t at) {
  while (input.At(at = input.Find(at, "\"")) >= 0 && input.At(at + 1) == '"') at += 2;
  return at;
}

}  // namespace

absl::Status CsvRow::Parse(InputBuffer& input, size_t start, const Dialect& dialect) {
  extents_.clear();
  cells_.clear();
  rewritten_.clear();
  const char stops[] = {dialect.delimiter, '\r', '\n', 0};
  const bool tabs = dialect.delimiter == '\t';
  const auto refuse = [&](const std::string& fault) {
    end_ = input.Find(start, "\r\n");
    return BadArgument(fault, ", or pass ", SkipBad(), ".");
  };
  for (;; start = end_ + 1) {
    if (extents_.size() == kMaxColumns) {
      return refuse(
          absl::StrCat("the row has more than the limit of ", kMaxColumns, " cells. Shorten it"));
    }
    const size_t open = tabs ? start : input.FindNot(start, " ");
    bool quoted = input.At(open) == '"';
    if (quoted) {
      const size_t close = ClosingQuote(input, open + 1);
      if (input.At(close) < 0) return refuse("a quote is never closed. Close it");
      end_ = input.FindNot(close + 1, " ");
      const int next = input.At(end_);
      if (next < 0 || next == dialect.delimiter || next == '\r' || next == '\n') {
        extents_.push_back({open + 1, close, true});
      } else if ((tabs || open > start) && input.Find(start, stops) > close) {
        quoted = false;  // a quotation starts the cell, in a file whose writer does not quote
      } else {
        return refuse(
            "a quote is never closed, or a quote inside a quoted cell is not doubled. Correct it");
      }
    }
    if (!quoted) {
      end_ = input.Find(start, stops);
      extents_.push_back({start, end_, false});
    }
    if (input.At(end_) != dialect.delimiter) break;
  }
  for (const Extent& cell : extents_) {
    const std::string_view raw = input.view().substr(cell.start, cell.end - cell.start);
    cells_.push_back({Content(raw, cell.quoted, dialect)});
  }
  return absl::OkStatus();
}

std::string_view CsvRow::Content(std::string_view raw, bool quoted, const Dialect& dialect) {
  if (!quoted) {
    while (dialect.padded && raw.starts_with(' ')) raw.remove_prefix(1);
    while (dialect.padded && raw.ends_with(' ')) raw.remove_suffix(1);
    return raw;
  }
  if (dialect.ends_with_cr && raw.find('\r') != std::string_view::npos) {
    raw = rewritten_.emplace_back(WithLfLineEnds(raw));
  }
  size_t quote = raw.find('"');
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
