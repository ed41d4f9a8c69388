#ifndef DOCSIM_INDEX_INPUT_MESSAGES_H_
#define DOCSIM_INDEX_INPUT_MESSAGES_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace docsim {

// `bytes` with each one that is not UTF-8 written as %XX.
std::string Printable(std::string_view bytes);

// A name from the input, for a message: in quotes, escaped, and cut short if it is long.
std::string Quoted(std::string_view name);

// The first few of `names`, quoted, with commas.
std::string QuotedList(std::span<const std::string> names);

// "file:line", or the file alone for line 0.
std::string Place(const std::string& file, uint64_t line);

// `error` with "place: " before its message.
absl::Status At(const std::string& place, const absl::Status& error);

// For IdOfBadRecord.
void SetRecordId(const std::string& id, absl::Status& error);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_MESSAGES_H_
