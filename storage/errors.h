#ifndef DOCSIM_STORAGE_ERRORS_H_
#define DOCSIM_STORAGE_ERRORS_H_

#include <string>
#include <string_view>

#include "absl/status/status.h"

namespace docsim::storage {

// DataLoss, with the remedy.
absl::Status Damaged(std::string_view what);

// What was given to Damaged; of any other error, its message.
std::string DamageOf(const absl::Status& status);

// Unavailable: a writer got in the way of every attempt to open the index.
absl::Status KeepsChanging();

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_ERRORS_H_
