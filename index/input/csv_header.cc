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
                   const Columns& wanted) {
  Candidate best;
  CsvRow row;
  for (const char delimiter : delimiters) {
    if (!row.Parse(input, start, {delimiter}).ok() || row.end() - start > kMaxHeaderBytes) continue;
    Candidate line = {{{}, {delimiter}, start, row.end()}};
    std::vector<std::string>& names = line.header.names;
    for (const Value& cell : row.cells()) names.emplace_back(cell.text);
    while (!names.empty() && IsBlankName(names.back())) names.pop_back();
    if (names.empty()) return line;
    line.filled = names.size() - std::count_if(names.begin(), names.end(), IsBlankName);
    line.roles = CountRoles(names, wanted);
    if (std::tie(line.roles, line.filled) > std::tie(best.roles, best.filled)) best = line;
  }
  if (best.filled > 0) return best;
  // It is too long for a header, or its quotes are broken. Its start will do for a message.
  const size_t end = input.Find(start, "\r\n");
  const std::string name(Utf8Prefix(input.view().substr(start, end - start), 100));
  return {{{name}, {}, start, end}, 0, 1};
}

// Whether `line` has cells under the delimiter of `above` too, as "7,image|text" has.
bool IsRowOf(const Candidate& above, const Candidate& line, InputBuffer& input,
             const Columns& wanted) {
  const char delimiter = above.header.dialect.delimiter;
  return above.filled > 1 && delimiter != line.header.dialect.delimiter &&
         ReadLine(input, line.header.start, {&delimiter, 1}, wanted).filled > 1;
}

// Whether the header is written "a, b, c" or lined up in columns.
bool IsPadded(const CsvHeader& header, std::string_view line) {
  if (header.names.size() < 2) return false;
  size_t padded = 0;
  for (size_t at = 1; at + 1 < line.size(); ++at) {
    padded += line[at] == header.dialect.delimiter && (line[at - 1] == ' ' || line[at + 1] == ' ');
  }
  return padded + 1 >= header.names.size();
}

}  // namespace

CsvHeader FindHeader(InputBuffer& input, char usual_delimiter, const Columns& wanted) {
  std::string delimiters = {usual_delimiter, usual_delimiter == ',' ? '\t' : ',', ';', '|'};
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
    Candidate line = ReadLine(input, at, delimiters, wanted);
    at = line.header.end;
    if (line.filled == 0) continue;
    line.header.lines_above = lines++;
    // A row of data can hold the word "text", and a title line can be "Overview". So one role
    // counts only on a line that is no row of a table above it, and gives way to a wider line with
    // more.
    const size_t width = line.header.names.size();
    const bool wider = width > widest_above || (width == 1 && widest_above == 1 && lines == 2);
    widest_above = std::max(widest_above, width);
    if (!wider && (line.roles == 1 || best.roles > 0)) line.roles = 0;
    if (line.roles == 1 && IsRowOf(best, line, input, wanted)) line.roles = 0;
    if (line.roles > best.roles ||
        (best.roles == 0 && best.filled < std::min<size_t>(line.filled, 2))) {
      best = std::move(line);
    }
    if (best.roles > 1) break;
  }

  CsvHeader& header = best.header;
  header.dialect.ends_with_cr = input.At(header.end) == '\r';
  header.dialect.padded =
      IsPadded(header, input.view().substr(header.start, header.end - header.start));
  return header;
}

}  // namespace docsim
