#ifndef DOCSIM_INDEX_INPUT_JSON_LAYOUT_H_
#define DOCSIM_INDEX_INPUT_JSON_LAYOUT_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/record.h"

namespace docsim {

// Values of InputOptions::records.
inline constexpr char kRecordsItself[] = ".";
inline constexpr char kRecordsSpread[] = "*";

// Where the records of a lone JSON object are, as InputOptions::records would say it.
// FailedPrecondition, with the option for each meaning, if it has several.
absl::StatusOr<std::string> FindRecords(std::string_view object, const Columns& wanted);

// Whether an object has a record as each member, or is a table that is stored by columns.
bool IsSpread(std::string_view object, const Columns& wanted);

// Those records, as JSON. A member's key is the id of one that has none.
absl::StatusOr<std::vector<std::string>> SpreadRecords(std::string_view object,
                                                       const Columns& wanted);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_JSON_LAYOUT_H_
