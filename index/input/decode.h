#ifndef DOCSIM_INDEX_INPUT_DECODE_H_
#define DOCSIM_INDEX_INPUT_DECODE_H_

#include <string>

#include "index/input/input_buffer.h"

namespace docsim {

// InvalidArgument if no encoding has this name. The empty name is UTF-8.
absl::Status CheckEncoding(const std::string& name);

// `input` as UTF-8, without its byte-order mark, which wins over `encoding`. Bytes that cannot be
// decoded come out as bytes that are not UTF-8, so that the record that holds them is refused.
absl::StatusOr<InputBuffer> Decode(InputBuffer input, const std::string& encoding);

// The error for such a record.
absl::Status WrongEncodingError(const std::string& encoding);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_DECODE_H_
