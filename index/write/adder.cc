#include <optional>
#include <string>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/input.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "docsim/writer.h"
#include "index/input/record_errors.h"

namespace docsim {

absl::StatusOr<std::optional<AddOutcome>> Adder::Add(absl::StatusOr<Document> record,
                                                     absl::FunctionRef<std::string()> place) {
  absl::Status error = record.status();
  if (record.ok()) {
    AddOptions options = options_.add;
    if (judges_at_finish()) options = {.replace = options.replace, .provisional = true};
    id_ = record->id;
    absl::StatusOr<AddOutcome> outcome = writer_.Add(*std::move(record), options);
    if (outcome.ok()) return *std::move(outcome);
    if (!IsBadRecord(outcome.status())) return outcome.status();
    error = At(place(), outcome.status());
    SetRecordId(id_, error);
  }
  if (!IsBadRecord(error) || !options_.on_bad) return error;
  options_.on_bad(error);
  return std::nullopt;
}

absl::Status Adder::Finish(const Work& work) {
  const std::optional<double> min_score = options_.add.unless_similar;
  if (!min_score || !judges_at_finish()) return absl::OkStatus();
  return writer_.SkipSimilar(*min_score, options_.on_similar, work);
}

absl::Status ForEachRecord(DocumentReader& reader, const ReadProgress& progress,
                           absl::FunctionRef<absl::Status(absl::StatusOr<Document>)> visit) {
  constexpr uint64_t kRecordsBetweenReports = 64;
  for (uint64_t records = 1;; ++records) {
    absl::StatusOr<std::optional<Document>> next = reader.Next();
    if (next.ok() && !next->has_value()) return absl::OkStatus();
    RETURN_IF_ERROR(next.ok() ? visit(**std::move(next)) : visit(next.status()));
    if (records % kRecordsBetweenReports == 0 && progress && !progress(records, reader.report()))
      return absl::CancelledError("cancelled");
  }
}

absl::Status AddAll(DocumentReader& reader, Writer& writer, const AddAllOptions& options) {
  RETURN_IF_ERROR(CheckAddOptions(options.add));
  Adder adder(writer, options);
  uint64_t records = 0;
  RETURN_IF_ERROR(ForEachRecord(reader, options.progress, [&](absl::StatusOr<Document> record) {
    ++records;
    return adder.Add(std::move(record), [&] { return reader.Location(); }).status();
  }));
  const auto go_on = [&] {
    return !options.progress || options.progress(records, reader.report());
  };
  const auto progress = [&](uint64_t done, uint64_t total) {
    return options.comparing ? options.comparing(done, total) : go_on();
  };
  return adder.Finish({.progress = progress});
}

}  // namespace docsim
