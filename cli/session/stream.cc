#include "cli/session/stream.h"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "cli/render/text.h"
#include "docsim/document.h"
#include "docsim/memory.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "service/json_line.h"
#include "service/option.h"
#include "system/memory.h"

namespace docsim::cli {
namespace {

// A group is bounded, and so are memory and the time for which other writers wait.
constexpr size_t kGroupRecords = 16384;
constexpr size_t kGroupBytes = size_t{32} << 20;
constexpr size_t kGroupsInBudget = 8;

// After this long, whoever watches is told why nothing happens.
constexpr std::chrono::duration<double> kSilentWait = std::chrono::seconds(10);

struct Record {
  absl::StatusOr<Document> document;
  std::string location;
};

struct Group {
  std::vector<Record> records;
  std::optional<absl::Status> end;  // set once the input has ended, well or badly
  std::vector<std::string> warnings;
  std::exception_ptr thrown;  // if that ended it
};

size_t BytesOf(const Record& record) {
  if (!record.document.ok()) return sizeof record + record.document.status().message().size();
  const Document& document = *record.document;
  return sizeof record + SizeOf(document) + document.fields.size() * sizeof(Field);
}

// Hands records from the thread that reads them to the one that commits them.
class Inbox {
 public:
  explicit Inbox(size_t most_bytes) : most_bytes_(most_bytes) {}

  void Put(Record record) {
    const size_t bytes = BytesOf(record);
    std::unique_lock lock(mutex_);
    changed_.wait(lock,
                  [&] { return group_.records.size() < kGroupRecords && bytes_ < most_bytes_; });
    bytes_ += bytes;
    group_.records.push_back(std::move(record));
    changed_.notify_all();
  }

  void Close(absl::Status end, std::vector<std::string> warnings,
             std::exception_ptr thrown = nullptr) {
    const std::lock_guard lock(mutex_);
    group_.end = std::move(end);
    group_.warnings = std::move(warnings);
    group_.thrown = std::move(thrown);
    changed_.notify_all();
  }

  // Waits for a record or the end, and takes all that has arrived.
  Group Take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return !group_.records.empty() || group_.end; });
    bytes_ = 0;
    changed_.notify_all();
    return std::exchange(group_, {});
  }

 private:
  const size_t most_bytes_;
  std::mutex mutex_;
  std::condition_variable changed_;
  Group group_;
  size_t bytes_ = 0;
};

absl::Status ReadInto(DocumentReader& reader, Inbox& inbox) {
  while (true) {
    absl::StatusOr<std::optional<Document>> next = reader.Next();
    if (IsBadRecord(next.status())) {
      inbox.Put({next.status()});
    } else if (next.ok() && next->has_value()) {
      inbox.Put({**std::move(next), reader.Location()});
    } else {
      return next.status();
    }
  }
}

const char* StatusName(const AddOutcome& outcome) {
  switch (outcome.kind) {
    case AddOutcome::Kind::kAdded:
      return "added";
    case AddOutcome::Kind::kReplaced:
      return "replaced";
    case AddOutcome::Kind::kUnchanged:
      return "unchanged";
    case AddOutcome::Kind::kSimilar:
      return "skipped";
  }
  std::unreachable();
}

struct Receipt {
  std::optional<std::string> id;  // unset if it could not be read
  absl::StatusOr<AddOutcome> outcome;
};

absl::StatusOr<Writer> AwaitWriter(const StreamOptions& options, Console& console) {
  WriterOptions writer = options.writer;
  bool is_silent = writer.wait == writer.wait.max();
  writer.on_wait = [&](std::chrono::duration<double> waited) {
    if (waited > kSilentWait && std::exchange(is_silent, false)) {
      console.Note(absl::StrFormat("Waiting for another writer of %s.", options.index));
    }
    return true;
  };
  return Writer::Open(options.index, writer);
}

// Returns the number of documents afterwards.
absl::StatusOr<uint64_t> Commit(std::vector<Record> records, const StreamOptions& options,
                                std::vector<Receipt>& receipts, Console& console) {
  ASSIGN_OR_RETURN(Writer writer, AwaitWriter(options, console));
  const auto refuse = [&](const absl::Status& error) {
    receipts.push_back({IdOfBadRecord(error), error});
  };
  const AddAllOptions adding{.add = options.add, .on_bad = refuse};
  Adder adder(writer, adding, Adder::Judging::kAtOnce);
  for (Record& record : records) {
    std::string id = record.document.ok() ? record.document->id : "";
    ASSIGN_OR_RETURN(std::optional<AddOutcome> outcome,
                     adder.Add(std::move(record.document), [&] { return record.location; }));
    if (outcome) receipts.push_back({outcome->stored_id.value_or(id), *std::move(outcome)});
  }
  ASSIGN_OR_RETURN(const CommitSummary summary, writer.Commit());
  for (const Message& warning : summary.warnings) console.Warn(warning);
  return summary.documents;
}

void Acknowledge(const Receipt& receipt, bool as_json, Console& console) {
  const absl::StatusOr<AddOutcome>& outcome = receipt.outcome;
  if (!as_json) {
    if (!outcome.ok()) console.Append("error: ", Style::kError);
    console.Line(outcome.ok() ? DescribeOutcome(*receipt.id, *outcome)
                              : Message(outcome.status()).Spell(service::AsFlag));
    return;
  }
  service::JsonLine json(console.buffer());
  json.StringOrNull("id", receipt.id)
      .String("status", outcome.ok() ? StatusName(*outcome) : "error");
  if (!outcome.ok()) {
    json.Error(outcome.status(), service::AsFlag);
  } else if (outcome->kind == AddOutcome::Kind::kSimilar) {
    json.String("similar_to", outcome->similar_to).Number("score", outcome->score);
  }
}

}  // namespace

std::string DescribeOutcome(std::string_view id, const AddOutcome& outcome) {
  std::string text = absl::StrFormat("%s %s", StatusName(outcome), id);
  if (outcome.kind == AddOutcome::Kind::kSimilar) {
    absl::StrAppendFormat(&text, ": %.3f similar to %s", outcome.score, outcome.similar_to);
  }
  return text;
}

void KeepLargeBuffersOutOfTheHeap() {
  constexpr int kLargeBufferBytes = 512 << 10;
  KeepOutOfTheHeap(kLargeBufferBytes);
}

absl::Status RunStream(DocumentReader reader, StreamOptions options, Console& console) {
  KeepLargeBuffersOutOfTheHeap();
  bool may_be_few = options.add.unless_similar.value_or(1) < 1;
  const auto commit = [&](std::vector<Record> records) -> absl::StatusOr<std::vector<Receipt>> {
    std::vector<Receipt> receipts;
    ASSIGN_OR_RETURN(const uint64_t documents,
                     Commit(std::move(records), options, receipts, console));
    if (documents < kFewestToJudgeSimilarity && std::exchange(may_be_few, false)) {
      console.Note(absl::StrFormat(
          "Under %d documents, an index cannot tell common words from rare ones. Until then, "
          "--unless-similar skips only records that score 1.",
          kFewestToJudgeSimilarity));
    }
    return receipts;
  };
  // Wrong settings fail now, not at the first record, and readers can open a new index at once.
  RETURN_IF_ERROR(commit({}).status());
  options.writer.create = false;  // an index that goes missing must not be replaced by an empty one

  if (options.writer.memory == 0) options.writer.memory = DefaultMemory();
  const auto inbox =
      std::make_shared<Inbox>(std::min(kGroupBytes, options.writer.memory / kGroupsInBudget));
  // Detached, with its own share of all it uses: if a commit fails, it may be blocked in a read.
  std::thread([inbox, reader = std::move(reader)]() mutable {
    try {
      absl::Status end = ReadInto(reader, *inbox);
      inbox->Close(std::move(end), reader.report().warnings);
    } catch (const std::exception&) {
      inbox->Close(absl::OkStatus(), {}, std::current_exception());
    }
  }).detach();

  for (uint64_t refused = 0;;) {
    Group group = inbox->Take();
    if (!group.records.empty()) {
      ASSIGN_OR_RETURN(const auto receipts, commit(std::move(group.records)));
      for (const Receipt& receipt : receipts) {
        Acknowledge(receipt, options.json, console);
        refused += receipt.outcome.ok() ? 0 : 1;
      }
      RETURN_IF_ERROR(console.Flush());
    }
    for (const std::string& warning : group.warnings) console.Warn(warning);
    if (group.thrown) std::rethrow_exception(group.thrown);
    if (!group.end) continue;
    if (refused > 0) console.Warn(absl::StrFormat("refused %s", Counted(refused, "record")));
    return *group.end;
  }
}

}  // namespace docsim::cli
