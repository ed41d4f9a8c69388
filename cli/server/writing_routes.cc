#include <algorithm>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "cli/server/limits.h"
#include "cli/server/route.h"
#include "docsim/browse.h"
#include "docsim/input.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"
#include "service/bodies.h"
#include "service/replies.h"
#include "service/request.h"

namespace docsim::cli {
namespace {

absl::Status RequireScope(const Document& document, const Served& served) {
  ASSIGN_OR_RETURN(const bool meets, Meets(document, served.scope));
  if (meets) return absl::OkStatus();
  return MakeError(absl::StatusCode::kPermissionDenied, "\"", document.id,
                   "\" is, or would be, outside the conditions that bind every request");
}

// Of those within the scope.
absl::StatusOr<uint64_t> DocumentsAfter(const CommitSummary& summary, const Served& served) {
  if (served.scope.empty()) return summary.documents;
  ASSIGN_OR_RETURN(const Searcher searcher, served.Latest());
  ASSIGN_OR_RETURN(const DocumentList list,
                   ListDocuments(searcher, {.scope = served.scope, .limit = 0}));
  return list.total;
}

size_t BytesOf(const Document& document) {
  size_t bytes = document.text.size() + document.title.value_or("").size() +
                 document.label.value_or("").size();
  for (const Field& field : document.fields) bytes += field.key.size() + field.value.size();
  return bytes;
}

class Adding : public Change {
 public:
  explicit Adding(const Call& call) : served_(call.served), options_(call.parameters.options()) {}

  // Before the index is locked, so that bad input holds nobody up.
  absl::Status Read(std::string body) {
    if (options_.add.unless_similar && !served_.scope.empty()) {
      return MakeError(
          absl::StatusCode::kPermissionDenied, service::kUnlessSimilar.Mention(),
          " would compare with documents outside the conditions that bind every request");
    }
    if (service::StartOfRequest(body).find_first_of("{[") != 0)
      return BadArgument("the body must be a record as JSON, or several");
    // Not looked for, as in a file: a post's comments could be taken for them.
    if (!options_.input.records) options_.input.records = ".";
    size_t bytes = 0;
    ASSIGN_OR_RETURN(DocumentReader reader,
                     DocumentReader::OpenJson(std::move(body), options_.input));
    const absl::Status status =
        ForEachRecord(reader, nullptr, [&](absl::StatusOr<Document> record) {
          if (!record.ok() && !(options_.skip_bad && IsBadRecord(record.status())))
            return record.status();
          if (record.ok()) RETURN_IF_ERROR(RequireScope(*record, served_));
          if (bytes += record.ok() ? BytesOf(*record) : record.status().message().size();
              bytes > kMostRecordBytes) {
            return MakeError(absl::StatusCode::kResourceExhausted, "the records come to over ",
                             kMostRecordBytes >> 20, " MiB. Send fewer");
          }
          records_.emplace_back(std::move(record), reader.Location());
          return absl::OkStatus();
        });
    // To a reader, input that is unusable as a whole is a failed precondition.
    return absl::IsFailedPrecondition(status) ? BadArgument(status) : status;
  }

  absl::Status Apply(Writer& writer, bool& has_written) override {
    outcome_ = {};
    AddAllOptions adding{.add = options_.add};
    if (options_.skip_bad)
      adding.on_bad = [&](const absl::Status& error) {
        outcome_.bad.push_back(Message(error).Spell());
      };
    adding.on_similar = [&](std::string_view id, const AddOutcome& similar) {
      outcome_.similar.push_back({std::string(id), similar.similar_to, similar.score});
    };
    Adder adder(writer, adding);
    for (const auto& record : records_) {
      if (record.first.ok()) RETURN_IF_ERROR(CheckStored(writer, record.first->id));
      ASSIGN_OR_RETURN(const std::optional<AddOutcome> added,
                       adder.Add(record.first, [&] { return record.second; }));
      if (!added) continue;
      has_written = true;
      Count(*record.first, added->kind);
      // Merged fields can fail a condition that each side meets.
      if (added->kind == AddOutcome::Kind::kReplaced && !options_.add.replace)
        RETURN_IF_ERROR(CheckStored(writer, record.first->id));
    }
    return adder.Finish({served_.threads});
  }

  absl::StatusOr<HttpReply> Reply(const CommitSummary& summary) override {
    CommitSummary counts = outcome_.counts;
    counts.added -= counts.skipped = outcome_.similar.size();
    ASSIGN_OR_RETURN(counts.documents, DocumentsAfter(summary, served_));
    counts.empty = summary.empty > 0 ? CountEmpty() : 0;
    HttpReply reply;
    {
      service::JsonLine json(reply.body);
      service::AppendSummary(counts, outcome_.bad.size(), json);
      if (outcome_.has_made_ids) json.Strings("ids", outcome_.ids);
      if (!outcome_.bad.empty()) json.Strings("bad", outcome_.bad);
      if (!outcome_.similar.empty()) service::AppendCopies("similar", outcome_.similar, json);
    }
    return reply;
  }

 private:
  struct Outcome {
    CommitSummary counts;
    std::vector<std::string> ids;
    bool has_made_ids = false;
    std::set<std::string> written;
    std::vector<std::string> bad;
    std::vector<Copy> similar;
  };

  absl::Status CheckStored(Writer& writer, const std::string& id) const {
    if (served_.scope.empty()) return absl::OkStatus();
    const absl::StatusOr<Document> stored = writer.Get(id);
    if (absl::IsNotFound(stored.status())) return absl::OkStatus();
    return stored.ok() ? RequireScope(*stored, served_) : stored.status();
  }

  void Count(const Document& record, AddOutcome::Kind kind) {
    using enum AddOutcome::Kind;
    CommitSummary& counts = outcome_.counts;
    ++(kind == kAdded ? counts.added : kind == kReplaced ? counts.replaced : counts.unchanged);
    outcome_.ids.push_back(record.id);
    outcome_.has_made_ids |= record.assigned_without_id.has_value();
    if (kind != kUnchanged) outcome_.written.insert(record.id);
  }

  // The commit's own count is of all its changes.
  uint64_t CountEmpty() const {
    const absl::StatusOr<Searcher> searcher = served_.Latest();
    return std::ranges::count_if(outcome_.written, [&](const std::string& id) {
      const auto terms = searcher.ok() ? searcher->Vector(id) : searcher.status();
      return terms.ok() && terms->empty();
    });
  }

  const Served& served_;
  service::Options options_;
  std::vector<std::pair<absl::StatusOr<Document>, std::string>> records_;  // with their places
  Outcome outcome_;
};

// An update of one document, or without one its removal.
class Altering : public Change {
 public:
  Altering(const Call& call, std::optional<Update> update)
      : served_(call.served),
        id_(call.name),
        missing_ok_(call.parameters.options().missing_ok),
        update_(std::move(update)) {
    // Under a scope, the error for an unknown key could list hidden ones.
    if (update_)
      update_->documents = {.ids = {id_}, .missing_ok = missing_ok_ || !served_.scope.empty()};
  }

  absl::Status Apply(Writer& writer, bool& has_written) override {
    count_ = 0;
    if (absl::Status found = WithinScope(writer.Get(id_), served_).status(); !found.ok())
      return missing_ok_ && absl::IsNotFound(found) ? absl::OkStatus() : found;
    has_written = true;
    count_ = 1;
    if (!update_) return writer.Remove(id_);
    const absl::StatusOr<Updated> updated = UpdateAll(writer, *update_);
    // It is a key that is unknown. A client would take 404 to be about the document.
    if (absl::IsNotFound(updated.status())) return BadArgument(updated.status());
    RETURN_IF_ERROR(updated.status());
    count_ = updated->documents;
    if (served_.scope.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(const Document changed, writer.Get(id_));
    return RequireScope(changed, served_);
  }

  absl::StatusOr<HttpReply> Reply(const CommitSummary& summary) override {
    ASSIGN_OR_RETURN(const uint64_t documents, DocumentsAfter(summary, served_));
    HttpReply reply;
    service::JsonLine(reply.body)
        .Count(update_ ? "updated" : "removed", count_)
        .Count("documents", documents);
    return reply;
  }

 private:
  const Served& served_;
  std::string id_;
  bool missing_ok_;
  std::optional<Update> update_;
  uint64_t count_ = 0;
};

Answer Submit(Call& call, std::unique_ptr<Change> change) {
  call.served.committer->Submit(std::move(change), std::move(call.client));
  return std::nullopt;
}

Answer PostDocuments(Call& call) {
  auto adding = std::make_unique<Adding>(call);
  RETURN_IF_ERROR(adding->Read(std::move(call.request.body)));
  return Submit(call, std::move(adding));
}

Answer PatchDocument(Call& call) {
  ASSIGN_OR_RETURN(Update update, service::ParseUpdate(call.request.body));
  return Submit(call, std::make_unique<Altering>(call, std::move(update)));
}

}  // namespace

std::vector<Route> WritingRoutes() {
  using enum Route::Needs;
  return {
      {.method = "POST",
       .path = "/documents",
       .needs = kWriting,
       .summary = "Add records: all of them, or none",
       .parameters = service::Join(service::kAddOptions, service::kIdColumn, service::kTextColumn,
                                   service::kTitleColumn, service::kLabelColumn, service::kSet,
                                   service::kHtmlColumn, service::kRecords),
       .body = "Records",
       .reply = "Added",
       .answer = PostDocuments},
      {.method = "PATCH",
       .path = "/documents/{id}",
       .needs = kWriting,
       .summary = "Change a document's title, label and fields",
       .parameters = {service::kMissingOk},
       .body = "Update",
       .reply = "Updated",
       .answer = PatchDocument},
      {.method = "DELETE",
       .path = "/documents/{id}",
       .needs = kWriting,
       .summary = "Remove a document",
       .parameters = {service::kMissingOk},
       .reply = "Removed",
       .answer = [](Call& call) {
         return Submit(call, std::make_unique<Altering>(call, std::nullopt));
       }}};
}

}  // namespace docsim::cli
