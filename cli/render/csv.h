#ifndef DOCSIM_CLI_RENDER_CSV_H_
#define DOCSIM_CLI_RENDER_CSV_H_

#include <span>
#include <string>

namespace docsim::cli {

// Appends one row. Cells are made inert, and one that a spreadsheet would run as a formula gets an
// apostrophe in front.
void AppendCsvRow(std::span<const std::string> cells, std::string& out);

// All the digits, as in JSON.
std::string CsvNumber(double number);

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_CSV_H_
