#include "index/input/csv_header.h"

#include <algorithm>
#include <string_view>
#include <tuple>

#include "absl/strings/ascii.h"
#include "base/utf8.h"
#include "index/input/column_plan.h"

namespace docsim {
namespace {

constexpr size_t kMaxLinesAbove = 20;
constexpr size_t kMaxHeaderBytes = size_t{1} << 20;

struct Candidate {
  CsvHeader header;
  int roles = 0;
  size_t filled = 0;  // cells that are not blank
};

bool IsBlankName(const std::string& name) { return absl::StripAsciiWhitespace(name).empty(); }

// The line at `start`, under the delimiter that makes the most of it.
Candidate ReadLine(InputBuffer& input, size_t start, std::string_view delimiters,
                   const InputOptions& options) {
  Candidate best;
  CsvRow row;
  for (const char delimiter : delimiters) {
    const Dialect dialect{.delimiter = delimiter, .quotes = options.quotes};
    if (!row.Parse(input, start, dialect).ok() || row.end() - start > kMaxHeaderBytes) continue;
    Candidate line = {{.dialect = dialect, .start = start, .end = row.end()}};
    std::vector<std::string>& names = line.header.names;
    for (const Value& cell : row.cells()) names.emplace_back(cell.text);
    line.header.named = names.rend() - std::find_if_not(names.rbegin(), names.rend(), IsBlankName);
    if (line.header.named == 0) return line;
    line.filled = names.size() - std::count_if(names.begin(), names.end(), IsBlankName);
    line.roles = CountRoles(names, options.columns);
    if (std::tie(line.roles, line.filled) > std::tie(best.roles, best.filled)) best = line;
  }
  if (best.filled > 0) return best;
  // It is too long for a header, or its quotes are broken. Its start will do for a message.
  const size_t end = input.Find(start, "\r\n");
  const std::string name(Utf8Prefix(input.view().substr(start, end - start), 100));
  return {{.names = {name}, .named = 1, .start = start, .end = end}, 0, 1};
}

// Whether `line` has cells under the delimiter of `above` too, as "7,image|text" has.
bool IsRowOf(const Candidate& above, const Candidate& line, InputBuffer& input,
             const InputOptions& options) {
  const char delimiter = above.header.dialect.delimiter;
  return above.filled > 1 && delimiter != line.header.dialect.delimiter &&
         ReadLine(input, line.header.start, {&delimiter, 1}, options).filled > 1;
}

// Whether the header is written "a, b, c" or lined up in columns.
bool IsPadded(const CsvHeader& header, std::string_view line) {
  if (header.named < 2) return false;
  size_t padded = 0;
  for (size_t at = 1; at + 1 < line.size(); ++at) {
    padded += line[at] == header.dialect.delimiter && (line[at - 1] == ' ' || line[at + 1] == ' ');
  }
  return padded + 1 >= header.named;
}

std::string DelimitersFrom(char usual) { return {usual, usual == ',' ? '\t' : ',', ';', '|'}; }

// The number of cells in the first row, and whether the next few that have arrived agree.
std::pair<size_t, bool> FirstWidth(InputBuffer& input, const Dialect& dialect) {
  constexpr int kRowsTried = 5;
  CsvRow row;
  if (!row.Parse(input, 0, dialect).ok())
    return {input.view().empty()
                ? 0
                : std::ranges::count(input.view().substr(0, row.end()), dialect.delimiter) + 1,
            false};
  const size_t width = row.cells().size();
  for (int i = 0; i < kRowsTried; ++i) {
    const size_t next = input.view().find_first_not_of("\r\n", row.end());
    if (next == std::string::npos) break;
    if (!row.Parse(input, next, dialect).ok() || row.cells().size() != width) return {width, false};
  }
  return {width, true};
}

}  // namespace

CsvHeader SupposeHeader(InputBuffer& input, char usual_delimiter, const InputOptions& options) {
  CsvHeader header;
  if (input.At(0) < 0) return header;
  int best = -1;
  for (const char delimiter : DelimitersFrom(usual_delimiter)) {
    const Dialect dialect{.delimiter = delimiter, .quotes = options.quotes};
    const auto [width, is_steady] = FirstWidth(input, dialect);
    const int merit = width == 1                                  ? is_steady
                      : delimiter == usual_delimiter || is_steady ? 2 + is_steady
                                                                  : 0;
    if (merit > best)
      std::tie(best, header.dialect, header.named) = std::tuple(merit, dialect, width);
  }
  for (size_t i = 1; i <= header.named; ++i) header.names.push_back("column_" + std::to_string(i));
  header.dialect.ends_with_cr = input.At(input.Find(0, "\r\n")) == '\r';
  header.dialect.columns = header.named;
  return header;
}

CsvHeader FindHeader(InputBuffer& input, char usual_delimiter, const InputOptions& options) {
  std::string delimiters = DelimitersFrom(usual_delimiter);
  size_t at = input.FindNot(0, "\r\n");
  const size_t sep = at + (input.At(at) == '"');
  if (input.HasAt(sep, "sep=") && input.At(sep + 4) > 0) {  // Excel's way to name the delimiter
    const char named = input.view()[sep + 4];
    if (absl::ascii_isascii(named) && named != '"' && named != '\r' && named != '\n') {
      delimiters = named;
      at = input.Find(at, "\r\n");
    }
  }

  Candidate best;
  size_t widest_above = 0;
  for (size_t lines = 0; lines <= kMaxLinesAbove;) {
    // With a header in hand, a pipe's first record must not wait for the lines after it.
    if (best.roles > 0 && input.view().find_first_not_of("\r\n", at) == std::string::npos) break;
    at = input.FindNot(at, "\r\n");
    if (input.At(at) < 0) break;
    Candidate line = ReadLine(input, at, delimiters, options);
    at = line.header.end;
    if (line.filled == 0) continue;
    line.header.lines_above = lines++;
    // A row of data can hold the word "text", and a title line can be "Overview". So one role
    // counts only on a line that is no row of a table above it, and gives way to a wider line with
    // more.
    const size_t width = line.header.named;
    const bool wider = width > widest_above || (width == 1 && widest_above == 1 && lines == 2);
    widest_above = std::max(widest_above, width);
    if (!wider && (line.roles == 1 || best.roles > 0)) line.roles = 0;
    if (line.roles == 1 && IsRowOf(best, line, input, options)) line.roles = 0;
    if (line.roles > best.roles ||
        (best.roles == 0 && best.filled < std::min<size_t>(line.filled, 2))) {
      best = std::move(line);
    }
    if (best.roles > 1) break;
  }

  CsvHeader& header = best.header;
  header.dialect.columns = header.names.size();
  header.dialect.ends_with_cr = input.At(header.end) == '\r';
  header.dialect.padded =
      IsPadded(header, input.view().substr(header.start, header.end - header.start));
  return header;
}

}  // namespace docsim
