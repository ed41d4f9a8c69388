#ifndef DOCSIM_INDEX_INPUT_CSV_HEADER_H_
#define DOCSIM_INDEX_INPUT_CSV_HEADER_H_

#include <cstddef>
#include <string>
#include <vector>

#include "docsim/input.h"
#include "index/input/csv_row.h"
#include "index/input/input_buffer.h"

namespace docsim {

struct CsvHeader {
  std::vector<std::string> names;  // none if there is no row
  size_t named = 0;                // the columns up to the last that has a name
  Dialect dialect;
  size_t start = 0;  // offsets of its line
  size_t end = 0;
  size_t lines_above = 0;  // that are not blank
};

// Finds the header and the delimiter together: the header is the first line that, split at one of
// the usual delimiters, names a text column. Failing that it is the likeliest line, for the error.
// Consumes nothing.
CsvHeader FindHeader(InputBuffer& input, char usual_delimiter, const InputOptions& options);

// For a table without one: its columns have numbers, and it takes no room.
CsvHeader SupposeHeader(InputBuffer& input, char usual_delimiter, const InputOptions& options);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_CSV_HEADER_H_
