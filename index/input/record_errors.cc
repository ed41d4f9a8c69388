#include "index/input/record_errors.h"

#include <optional>

#include "absl/strings/cord.h"
#include "absl/strings/str_cat.h"
#include "docsim/input.h"

namespace docsim {
namespace {

constexpr char kIdPayload[] = "docsim/record-id";

}  // namespace

std::string Place(const std::string& file, uint64_t line) {
  return line == 0 ? file : absl::StrCat(file, ":", line);
}

absl::Status At(const std::string& place, const absl::Status& error) {
  absl::Status placed = MakeError(error.code(), place, ": ", error);
  if (const std::optional<std::string> id = IdOfBadRecord(error)) SetRecordId(*id, placed);
  return placed;
}

void SetRecordId(const std::string& id, absl::Status& error) {
  error.SetPayload(kIdPayload, absl::Cord(id));
}

bool IsBadRecord(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsAlreadyExists(status);
}

std::optional<std::string> IdOfBadRecord(const absl::Status& status) {
  const auto id = status.GetPayload(kIdPayload);
  return id ? std::optional(std::string(*id)) : std::nullopt;
}

}  // namespace docsim
