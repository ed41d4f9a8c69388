#ifndef DOCSIM_INDEX_INPUT_CSV_ROW_H_
#define DOCSIM_INDEX_INPUT_CSV_ROW_H_

#include <cstddef>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "docsim/record.h"
#include "index/input/input_buffer.h"

namespace docsim {

struct Dialect {
  char delimiter = ',';
  bool padded = false;        // spaces around an unquoted cell are not part of it
  bool ends_with_cr = false;  // so a CR inside a cell is a line end too, and becomes LF
};

// One row of delimited text, as RFC 4180 has it. A quote inside an unquoted cell is a character.
class CsvRow {
 public:
  // Reads the row at offset `start` and consumes nothing. After an error, the row ends with the
  // line of the faulty cell's start, so that a stray quote swallows no other row.
  absl::Status Parse(InputBuffer& input, size_t start, const Dialect& dialect);

  // They last until the next Parse or Fill.
  std::vector<Value>& cells() { return cells_; }

  // The offset of the row's line end.
  size_t end() const { return end_; }

 private:
  struct Extent {
    size_t start = 0;
    size_t end = 0;
    bool quoted = false;
  };

  std::string_view Content(std::string_view raw, bool quoted, const Dialect& dialect);

  std::vector<Extent> extents_;
  std::vector<Value> cells_;
  std::deque<std::string> rewritten_;
  size_t end_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_CSV_ROW_H_
