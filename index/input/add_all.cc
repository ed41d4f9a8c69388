#include <utility>

#include "docsim/input.h"
#include "index/input/messages.h"

namespace docsim {
namespace {

constexpr uint64_t kRecordsBetweenReports = 64;

absl::Status AddOne(Document document, const DocumentReader& reader, Writer& writer,
                    const AddOptions& options) {
  const absl::Status status = writer.Add(std::move(document), options).status();
  return IsBadRecord(status) ? At(reader.Location(), status) : status;
}

}  // namespace

bool IsBadRecord(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsAlreadyExists(status);
}

absl::Status AddAll(DocumentReader& reader, Writer& writer, const AddAllOptions& options) {
  const std::optional<double> min_score = options.add.unless_similar;
  const AddOptions add{.replace = options.add.replace,
                       .provisional = options.add.provisional || min_score};
  uint64_t records = 0;
  const auto go_on = [&] {
    return !options.progress || options.progress(records, reader.report());
  };
  while (true) {
    absl::StatusOr<std::optional<Document>> next = reader.Next();
    if (next.ok() && !next->has_value()) break;
    absl::Status status =
        next.ok() ? AddOne(**std::move(next), reader, writer, add) : next.status();
    if (!status.ok()) {
      if (!IsBadRecord(status) || !options.on_bad) return status;
      options.on_bad(status);
    }
    if (++records % kRecordsBetweenReports == 0 && !go_on())
      return absl::CancelledError("cancelled");
  }
  if (!min_score) return absl::OkStatus();
  const auto progress = [&](uint64_t done, uint64_t total) {
    return options.comparing ? options.comparing(done, total) : go_on();
  };
  return writer.SkipSimilar(*min_score, options.on_similar, {.progress = progress});
}

}  // namespace docsim
