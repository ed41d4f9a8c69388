#ifndef DOCSIM_INDEX_INPUT_RECORD_READER_H_
#define DOCSIM_INDEX_INPUT_RECORD_READER_H_

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "docsim/input.h"
#include "index/input/input_buffer.h"

namespace docsim {

// The records of one file. Errors have DocumentReader::Next's codes and name no place. The caller
// must check the buffer's status first: after a failed read, a result means nothing.
class RecordReader {
 public:
  virtual ~RecordReader() = default;

  virtual absl::StatusOr<std::optional<Document>> Next() = 0;

  // About the file so far.
  virtual std::vector<std::string> Warnings() const { return {}; }

  // Where in a JSON object the records were found, if they were.
  virtual std::optional<std::string> FoundRecords() const { return std::nullopt; }

  // Whether the file is one object without an id, and was only supposed to be a record. So is an
  // API's error.
  virtual bool IsLoneGuess() const { return false; }

  // Where the last record or error starts.
  uint64_t line() const { return line_; }

 protected:
  uint64_t line_ = 0;
};

// The arguments must outlive the reader.
std::unique_ptr<RecordReader> NewTableReader(InputBuffer& input, Format format,
                                             const InputOptions& options, RecordMapper& mapper);
std::unique_ptr<RecordReader> NewJsonReader(InputBuffer& input, Format format,
                                            const InputOptions& options, RecordMapper& mapper);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_RECORD_READER_H_
