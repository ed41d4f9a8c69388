#ifndef DOCSIM_INDEX_INPUT_RECORD_ERRORS_H_
#define DOCSIM_INDEX_INPUT_RECORD_ERRORS_H_

#include <cstdint>
#include <string>

#include "absl/status/status.h"
#include "docsim/input.h"
#include "docsim/message.h"

namespace docsim {

// "file:line", or the file alone for line 0.
std::string Place(const std::string& file, uint64_t line);

// The same message, for input that is unusable as a whole.
inline absl::Status AsFatal(const absl::Status& error) {
  return MakeError(absl::StatusCode::kFailedPrecondition, error);
}

// The advice to pass over bad records.
inline OptionName SkipBad() { return {"skip_bad", OptionName::kOn}; }

// For IdOfBadRecord.
void SetRecordId(const std::string& id, absl::Status& error);

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_RECORD_ERRORS_H_
