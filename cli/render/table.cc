#include "cli/render/table.h"

#include <algorithm>
#include <utility>

#include "cli/render/text.h"
#include "service/inert.h"

namespace docsim::cli {
namespace {

constexpr size_t kGap = 2;
constexpr size_t kNarrowestText = 8;
constexpr size_t kWidestCell = 1000;

}  // namespace

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {
  for (Column& column : columns_) column.header = service::Inert(column.header);
}

void Table::AddRow(std::vector<std::string> cells) {
  for (std::string& cell : cells) cell = Truncate(service::Inert(cell), kWidestCell);
  rows_.push_back({std::move(cells)});
}

void Table::AddNote(std::string_view text, Style style) {
  if (!text.empty()) rows_.back().notes.push_back({service::Inert(text), style});
}

std::vector<size_t> Table::Widths(const Console& console) const {
  std::vector<size_t> widths(columns_.size());
  size_t total = 0;
  for (size_t i = 0; i < columns_.size(); ++i) {
    for (const Row& row : rows_) widths[i] = std::max(widths[i], Width(row.cells[i]));
    if (widths[i] == 0) continue;
    widths[i] = std::max(widths[i], Width(columns_[i].header));
    total += widths[i] + kGap;
  }
  if (!console.is_terminal()) return widths;
  for (const size_t room = console.columns() + kGap; total > room; --total) {
    size_t* widest = nullptr;
    for (size_t i = 0; i < columns_.size(); ++i) {
      const size_t to_beat = widest == nullptr ? kNarrowestText : *widest;
      if (columns_[i].kind == Column::Kind::kText && widths[i] > to_beat) widest = &widths[i];
    }
    if (widest == nullptr) break;
    --*widest;
  }
  return widths;
}

void Table::PrintCells(const std::vector<std::string>& cells, const std::vector<size_t>& widths,
                       bool is_header, Console& console) const {
  size_t spaces = 0;  // owed before the next cell, so that no line ends in them
  for (size_t i = 0; i < cells.size(); ++i) {
    if (widths[i] == 0) continue;
    const std::string cell = Truncate(cells[i], widths[i]);
    const size_t padding = widths[i] - Width(cell);
    const size_t before = columns_[i].kind == Column::Kind::kNumber ? padding : 0;
    spaces += before;
    if (!cell.empty()) {
      console.buffer().append(std::exchange(spaces, 0), ' ');
      console.Append(cell, is_header ? Style::kDim : columns_[i].style);
    }
    spaces += padding - before + kGap;
  }
  console.Line("");
}

void Table::Print(Console& console) const {
  const std::vector<size_t> widths = Widths(console);
  std::vector<std::string> headers;
  bool has_header = false;
  size_t indent = 0;
  bool met_text = false;
  for (size_t i = 0; i < columns_.size(); ++i) {
    headers.push_back(columns_[i].header);
    has_header |= widths[i] > 0 && !headers.back().empty();
    met_text |= columns_[i].kind == Column::Kind::kText;
    if (!met_text && widths[i] > 0) indent += widths[i] + kGap;
  }
  if (has_header) PrintCells(headers, widths, true, console);
  const size_t note_width = std::max(console.columns(), indent + kNarrowestText) - indent;
  for (const Row& row : rows_) {
    PrintCells(row.cells, widths, false, console);
    for (const Note& note : row.notes) {
      console.buffer().append(indent, ' ');
      console.Line(Truncate(note.text, note_width), note.style);
    }
  }
}

Table PropertyTable() {
  return Table({{"", Column::Kind::kFixed, Style::kDim}, {"", Column::Kind::kText}});
}

}  // namespace docsim::cli
