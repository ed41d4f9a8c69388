#include "cli/render/csv.h"

#include "absl/strings/str_replace.h"
#include "docsim/json.h"
#include "service/inert.h"

namespace docsim::cli {
namespace {

bool IsFormula(const std::string& cell) {
  const size_t start = cell.find_first_not_of(' ');
  if (start == std::string::npos) return false;
  const bool is_negative_number =
      cell[start] == '-' && cell.find_first_not_of("0123456789.", start + 1) == std::string::npos;
  return cell.find_first_of("=+-@", start) == start && !is_negative_number;
}

}  // namespace

void AppendCsvRow(std::span<const std::string> cells, std::string& out) {
  for (const std::string& text : cells) {
    std::string cell = service::Inert(text);
    if (IsFormula(cell)) cell.insert(cell.begin(), '\'');
    // In some locales a spreadsheet splits at semicolons.
    if (cell.find_first_of(",;\"") == std::string::npos) {
      out += cell;
    } else {
      out += '"' + absl::StrReplaceAll(cell, {{"\"", "\"\""}}) + '"';
    }
    out += &text == &cells.back() ? '\n' : ',';
  }
}

std::string CsvNumber(double number) {
  std::string digits;
  AppendJsonNumber(number, digits);
  return digits;
}

}  // namespace docsim::cli
