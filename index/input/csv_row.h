#ifndef DOCSIM_INDEX_INPUT_CSV_ROW_H_
#define DOCSIM_INDEX_INPUT_CSV_ROW_H_

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/input.h"
#include "docsim/record.h"
#include "index/input/input_buffer.h"

namespace docsim {

struct Dialect {
  char delimiter = ',';
  bool padded = false;        // spaces around an unquoted cell are not part of it
  bool ends_with_cr = false;  // so a CR inside a cell is a line end too, and becomes LF
  std::optional<Quotes>
      quotes;          // if unset, double; but a table with tabs may show that it has none
  size_t columns = 0;  // if known
};

// One row of delimited text, as RFC 4180 has it. A quote inside an unquoted cell is a character.
class CsvRow {
 public:
  // Reads the row at offset `start` and consumes nothing. After an error, the row ends with the
  // line of the faulty cell's start, so that a stray quote swallows no other row.
  absl::Status Parse(InputBuffer& input, size_t start, const Dialect& dialect);

  // They last until the next Parse or Fill.
  std::vector<Value>& cells() { return cells_; }

  // Whether quotes were taken as characters, though they could have joined several cells.
  bool doubted_quotes() const { return doubted_quotes_; }

  // The offset of the row's line end.
  size_t end() const { return end_; }

 private:
  struct Extent {
    size_t start = 0;
    size_t end = 0;
    bool quoted = false;
  };

  // Where the quoted cell that opens at `open` closes; nullopt if its quote is only a character.
  absl::StatusOr<std::optional<size_t>> FindClose(InputBuffer& input, size_t row_start,
                                                  size_t start, size_t open,
                                                  const Dialect& dialect);
  std::string_view Content(std::string_view raw, bool quoted, const Dialect& dialect);

  std::vector<Extent> extents_;
  std::vector<Value> cells_;
  std::deque<std::string> rewritten_;
  size_t end_ = 0;
  bool doubted_quotes_ = false;
  bool has_seen_quoting_ = false;  // in any row: what only a writer that quotes would write
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_CSV_ROW_H_
