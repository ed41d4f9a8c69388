#ifndef DOCSIM_CLI_RENDER_TABLE_H_
#define DOCSIM_CLI_RENDER_TABLE_H_

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "cli/render/console.h"

namespace docsim::cli {

struct Column {
  // On a terminal that is too narrow, the widest kText columns are cut. The others never are.
  enum class Kind { kText, kFixed, kNumber };

  std::string header;
  Kind kind = Kind::kText;
  Style style = Style::kPlain;
};

// Aligned columns. One whose cells are all empty is left out, as is a row of empty headers.
class Table {
 public:
  explicit Table(std::vector<Column> columns);

  void AddRow(std::vector<std::string> cells);
  // A line under the last row, from the first kText column to the edge of the terminal.
  void AddNote(std::string_view text, Style style);

  void Print(Console& console) const;

 private:
  struct Note {
    std::string text;
    Style style;
  };
  struct Row {
    std::vector<std::string> cells;
    std::vector<Note> notes;
  };

  std::vector<size_t> Widths(const Console& console) const;
  void PrintCells(const std::vector<std::string>& cells, const std::vector<size_t>& widths,
                  bool is_header, Console& console) const;

  std::vector<Column> columns_;
  std::vector<Row> rows_;
};

// Names beside their values, one pair a line.
Table PropertyTable();

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_TABLE_H_
