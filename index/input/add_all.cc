#include <utility>

#include "docsim/input.h"
#include "index/input/messages.h"

namespace docsim {
namespace {

constexpr uint64_t kRecordsBetweenReports = 64;

absl::Status AddOne(Document document, const DocumentReader& reader, Writer& writer,
                    const AddAllOptions& options) {
  const std::string id = options.add.unless_similar ? document.id : "";
  const absl::StatusOr<AddOutcome> outcome = writer.Add(std::move(document), options.add);
  if (!outcome.ok()) return At(reader.Location(), outcome.status());
  if (outcome->kind == AddOutcome::Kind::kSimilar && options.on_similar) {
    options.on_similar(id, *outcome);
  }
  return absl::OkStatus();
}

}  // namespace

absl::Status AddAll(DocumentReader& reader, Writer& writer, const AddAllOptions& options) {
  for (uint64_t records = 1;; ++records) {
    absl::StatusOr<std::optional<Document>> next = reader.Next();
    if (next.ok() && !next->has_value()) return absl::OkStatus();
    absl::Status status =
        next.ok() ? AddOne(**std::move(next), reader, writer, options) : next.status();
    if (!status.ok()) {
      const bool is_bad_record = absl::IsInvalidArgument(status) || absl::IsAlreadyExists(status);
      if (!is_bad_record || !options.on_bad) return status;
      options.on_bad(status);
    }
    if (records % kRecordsBetweenReports == 0 && options.progress &&
        !options.progress(records, reader.report())) {
      return absl::CancelledError("cancelled");
    }
  }
}

}  // namespace docsim
