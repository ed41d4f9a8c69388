#include <algorithm>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/time/clock.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/quote.h"
#include "docsim/message.h"
#include "docsim/status_macros.h"
#include "docsim/sync.h"
#include "index/fields/field_paths.h"
#include "index/filter/document_test.h"
#include "index/filter/slips.h"
#include "index/input/record_errors.h"
#include "index/search/context.h"
#include "index/write/document_rules.h"

namespace docsim {

class Syncer::Impl {
 public:
  Impl(Writer writer, SyncOptions options)
      : writer_(std::move(writer)),
        options_(std::move(options)),
        adding_{.add = {.replace = true}},
        adder_(writer_, adding_) {}

  absl::Status Start() {
    const absl::StatusOr<Searcher> base = writer_.Base();
    if (!base.ok() && !absl::IsNotFound(base.status())) return base.status();
    if (base.ok()) base_ = *base;
    ASSIGN_OR_RETURN(part_, DocumentTest::Of(options_.where, absl::ToUnixMicros(absl::Now())));
    if (!base_) return absl::OkStatus();
    const absl::Status slip = RefuseSlips(base_->context().snapshot(), options_.where);
    return absl::IsNotFound(slip) ? absl::OkStatus() : slip;
  }

  absl::Status Add(absl::StatusOr<Document> record, absl::FunctionRef<std::string()> place) {
    absl::Status status = record.ok() ? AddRecord(*std::move(record), place) : record.status();
    if (!IsBadRecord(status) || !options_.on_bad) return status;
    const std::optional<std::string> id = IdOfBadRecord(status);
    id ? Keep(*id) : KeepAll("a record that was passed over");
    options_.on_bad(status);
    return absl::OkStatus();
  }

  absl::Status AddAll(DocumentReader& reader, const ReadProgress& progress) {
    RETURN_IF_ERROR(ForEachRecord(reader, progress, [&](absl::StatusOr<Document> record) {
      return Add(std::move(record), [&] { return reader.Location(); });
    }));
    const InputReport& report = reader.report();
    if (!report.empty_paths.empty()) return At(report.empty_paths[0], NoRecordError());
    for (const PassedOver& unread : report.passed_over) {
      if (unread.kind == PassedOver::Kind::kRecords) KeepAll(Quoted(unread.id));
      std::vector<std::string> ids =
          unread.origin ? unread.origin->spellings : std::vector<std::string>();
      ASSIGN_OR_RETURN(ids.emplace_back(), StoredId(unread.id, unread.origin.get()));
      ids.push_back(unread.id);
      for (const std::string& id : ids) {
        Keep(id);
        if (unread.kind == PassedOver::Kind::kFolder) kept_folders_.push_back(id + "/");
      }
    }
    return absl::OkStatus();
  }

  absl::StatusOr<SyncSummary> Finish() {
    if (records_ == 0 || !has_content_) return NoRecordError();
    RETURN_IF_ERROR(CheckKeys());
    ASSIGN_OR_RETURN(std::vector<std::string> unnamed, UnnamedIds());
    const size_t spared = unknown_ ? std::exchange(unnamed, {}).size() : 0;
    for (const std::string& id : unnamed) RETURN_IF_ERROR(writer_.Remove(id));
    ASSIGN_OR_RETURN(const bool is_as_before, unnamed.empty() ? EndsAsItBegan() : false);
    if (is_as_before) {
      summary_ = {.counts = {.unchanged = records_, .documents = base_->stats().documents}};
    } else {
      ASSIGN_OR_RETURN(summary_.counts, options_.dry_run ? writer_.Summary() : writer_.Commit());
    }
    if (options_.dry_run) summary_.removed_ids = std::move(unnamed);
    if (first_repeated_)
      summary_.counts.warnings.emplace_back("records that differ share an id, such as ",
                                            Quoted(*first_repeated_), ". The last of them counts");
    if (spared > 0) {
      summary_.counts.warnings.emplace_back("nothing was removed, since the ids of ", *unknown_,
                                            " are not known. The input lacks ", spared,
                                            " of the stored documents");
    }
    return std::move(summary_);
  }

 private:
  static absl::Status NoRecordError() {
    return MakeError(absl::StatusCode::kFailedPrecondition,
                     "this input has no record, so nothing was changed. To empty an index, use "
                     "remove. A lone JSON object without an id is a record only with ",
                     OptionName{"records", "."}, " as an option");
  }

  static StoredHash KeyOf(std::string_view id) { return StoredHash::Of(id, 0); }
  void Keep(std::string_view id) { kept_.insert(KeyOf(id)); }

  void KeepAll(std::string reason) {
    if (!unknown_) unknown_ = std::move(reason);
  }

  absl::StatusOr<std::string> StoredId(const std::string& typed, const FileOrigin* origin) {
    if (origin == nullptr) return typed;
    ASSIGN_OR_RETURN(const std::optional<std::string> id, writer_.IdOfFile(*origin));
    return id.value_or(typed);
  }

  absl::Status CheckPart(Document& record, const std::string& id) {
    RETURN_IF_ERROR(Validate(record));
    if (!part_->IsMetBy(record, paths_))
      return BadArgument("the record does not meet ", OptionName{"where"},
                         ", which must describe all of the input. Give it the value with ",
                         OptionName{"set"}, ", or leave the record out");
    if (named_.contains(KeyOf(id))) return absl::OkStatus();
    const absl::StatusOr<Document> stored = writer_.Get(id);
    if (absl::IsNotFound(stored.status())) return absl::OkStatus();
    RETURN_IF_ERROR(stored.status());
    if (part_->IsMetBy(*stored, paths_)) return absl::OkStatus();
    return BadArgument("the id ", Quoted(id), " belongs to a document outside ",
                       OptionName{"where"}, ". Give the record another, or remove that one");
  }

  absl::Status AddRecord(Document record, absl::FunctionRef<std::string()> place) {
    std::string id = record.id;
    if (!options_.where.empty()) {
      ASSIGN_OR_RETURN(const std::string stored_id, StoredId(id, record.origin.get()));
      if (absl::Status fit = CheckPart(record, stored_id); !fit.ok()) {
        SetRecordId(stored_id, fit);
        return At(place(), fit);
      }
    }
    has_content_ |= !record.text.empty() || record.title || !record.fields.empty();
    ASSIGN_OR_RETURN(const std::optional<AddOutcome> added, adder_.Add(std::move(record), place));
    const AddOutcome& outcome = added.value();  // no bad record is skipped
    if (outcome.stored_id) id = *outcome.stored_id;
    ++records_;
    const bool is_first = named_.insert(KeyOf(id)).second;
    if (!is_first && !first_repeated_ && outcome.kind != AddOutcome::Kind::kUnchanged)
      first_repeated_ = id;
    if (outcome.kind == AddOutcome::Kind::kUnchanged) return absl::OkStatus();
    const bool is_added = outcome.kind == AddOutcome::Kind::kAdded;
    added_ += is_added;
    const bool is_first_change = changed_.insert(KeyOf(id)).second;
    if (!is_first) repeated_.insert(id);
    if (options_.dry_run && is_first_change)
      (is_added ? summary_.added_ids : summary_.replaced_ids).push_back(std::move(id));
    return absl::OkStatus();
  }

  // A misspelt key under `not` would choose every document.
  absl::Status CheckKeys() const {
    for (const std::string& key : part_->UnseenKeys()) {
      if (!base_) return absl::NotFoundError("no record has the key " + Quoted(key));
      RETURN_IF_ERROR(base_->Warnings({{{.key = key, .op = Condition::Op::kExists}}}).status());
    }
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<std::string>> UnnamedIds() {
    std::vector<std::string> ids;
    if (!base_ || named_.size() - added_ == base_->stats().documents) return ids;
    RETURN_IF_ERROR(base_->context().snapshot().ForEachLive([&](SegmentReader& reader,
                                                                DocNumber number) -> absl::Status {
      ASSIGN_OR_RETURN(const Names names, reader.ReadNames(number));
      const StoredHash key = KeyOf(names.id);
      const auto holds = [&](const std::string& folder) { return names.id.starts_with(folder); };
      if (named_.contains(key) || kept_.contains(key) || std::ranges::any_of(kept_folders_, holds))
        return absl::OkStatus();
      ASSIGN_OR_RETURN(Document stored, reader.ReadWithoutText(number));
      if (part_->IsMetBy(stored, paths_)) ids.push_back(std::move(stored.id));
      return absl::OkStatus();
    }));
    return ids;
  }

  // An input that gives one id several records replaces its document back and forth.
  absl::StatusOr<bool> EndsAsItBegan() {
    if (added_ > 0 || changed_.empty() || changed_.size() != repeated_.size()) return false;
    for (const std::string& id : repeated_) {
      ASSIGN_OR_RETURN(const Document before, base_->Get(id));
      ASSIGN_OR_RETURN(const Document after, writer_.Get(id));
      if (before != after) return false;
    }
    return true;
  }

  Writer writer_;
  const SyncOptions options_;
  const AddAllOptions adding_;
  Adder adder_;
  std::optional<Searcher> base_;  // unless the index is new
  std::optional<DocumentTest> part_;
  FieldPaths paths_;

  uint64_t records_ = 0;
  bool has_content_ = false;
  std::optional<std::string> first_repeated_;
  HashSet<StoredHash> named_;  // by a record that was taken
  HashSet<StoredHash> kept_;   // by one that was passed over
  std::vector<std::string> kept_folders_;
  std::optional<std::string> unknown_;  // the first thing passed over whose ids are not known

  uint64_t added_ = 0;
  HashSet<StoredHash> changed_;
  std::set<std::string> repeated_;  // those changed by a second record
  SyncSummary summary_;
};

absl::StatusOr<Syncer> Syncer::Open(Writer writer, SyncOptions options) {
  auto impl = std::make_unique<Impl>(std::move(writer), std::move(options));
  RETURN_IF_ERROR(impl->Start());
  return Syncer(std::move(impl));
}

Syncer::Syncer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Syncer::Syncer(Syncer&&) noexcept = default;
Syncer& Syncer::operator=(Syncer&&) noexcept = default;
Syncer::~Syncer() = default;

absl::Status Syncer::Add(absl::StatusOr<Document> record, absl::FunctionRef<std::string()> place) {
  return impl_->Add(std::move(record), place);
}

absl::Status Syncer::AddAll(DocumentReader& reader, const ReadProgress& progress) {
  return impl_->AddAll(reader, progress);
}

absl::StatusOr<SyncSummary> Syncer::Finish() && { return std::exchange(impl_, nullptr)->Finish(); }

}  // namespace docsim
