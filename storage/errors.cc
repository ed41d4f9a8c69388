#include "storage/errors.h"

#include "absl/strings/cord.h"
#include "absl/strings/str_format.h"

namespace docsim::storage {
namespace {

constexpr char kDamagePayload[] = "docsim/damage";

}  // namespace

absl::Status Damaged(std::string_view what) {
  absl::Status status = absl::DataLossError(absl::StrFormat(
      "the index is damaged: %s. Restore a backup with `docsim restore DIR INDEX --replace`, or "
      "save the documents with `docsim salvage INDEX > saved.jsonl` and add them to a new index",
      what));
  // Not from a std::string: Clang 18 and GCC give that constructor different symbols.
  status.SetPayload(kDamagePayload, absl::Cord(absl::string_view(what.data(), what.size())));
  return status;
}

std::string DamageOf(const absl::Status& status) {
  return std::string(status.GetPayload(kDamagePayload).value_or(absl::Cord(status.message())));
}

absl::Status KeepsChanging() {
  return absl::UnavailableError("the index keeps changing while it opens. Try again");
}

}  // namespace docsim::storage
