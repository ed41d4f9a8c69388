#include "index/write/transaction.h"

#include "absl/strings/str_format.h"
#include "index/search/commit_view.h"
#include "index/text/analyzer.h"
#include "index/write/document_rules.h"

namespace docsim {
namespace {

constexpr int kAncestors = 32;
constexpr size_t kFewChanges = 1000;  // not worth starting a thread

proto::Commit NextCommit(const storage::Database* base) {
  proto::Commit commit;
  if (base == nullptr) {
    commit.set_identity(storage::RandomId());
  } else {
    const proto::Commit& last = base->commit();
    commit = last;
    commit.clear_ancestors();
    commit.add_ancestors(last.id());
    for (int i = 0; i < std::min(last.ancestors_size(), kAncestors - 1); ++i) {
      commit.add_ancestors(last.ancestors(i));
    }
  }
  commit.set_format(proto::FORMAT_CURRENT);
  commit.set_generation(commit.generation() + 1);
  commit.set_id(storage::RandomId());
  return commit;
}

}  // namespace

absl::StatusOr<std::unique_ptr<Transaction>> Transaction::Open(const storage::Place& place,
                                                               const WriterOptions& options,
                                                               SegmentLimits limits) {
  ASSIGN_OR_RETURN(auto session, storage::WriteSession::Open(place, options.create, options.wait));
  Settings settings = Resolve(options.settings);
  if (session->base()) {
    ASSIGN_OR_RETURN(settings, LoadSettings(*session->base()));
    RETURN_IF_ERROR(CheckSettings(options.settings, settings));
  } else {
    RETURN_IF_ERROR(Analyzer::Create(settings).status());
  }
  return std::unique_ptr<Transaction>(
      new Transaction(std::move(session), settings, limits, options.threads));
}

Transaction::Transaction(std::unique_ptr<storage::WriteSession> session, const Settings& settings,
                         SegmentLimits limits, int threads)
    : session_(std::move(session)),
      base_(session_->base().get()),
      settings_(settings),
      threads_(threads),
      commit_(NextCommit(base_)),
      vocabulary_(base_, settings, /*threaded=*/threads != 1),
      ids_(base_),
      segments_(*session_, vocabulary_, limits, threads) {}

absl::StatusOr<Searcher> Transaction::Base() {
  if (base_ == nullptr) return absl::NotFoundError("the index has no commit yet");
  if (!searcher_) {
    ASSIGN_OR_RETURN(auto view, CommitView::Open(session_->base(), OpenOptions(), nullptr));
    searcher_.emplace(std::move(view));
  }
  return *searcher_;
}

absl::StatusOr<AddOutcome> Transaction::Add(Document document, const AddOptions& options) {
  RETURN_IF_ERROR(Validate(document));
  if (options.unless_similar && !(*options.unless_similar > 0 && *options.unless_similar <= 1)) {
    return absl::InvalidArgumentError("--unless-similar must be above 0 and at most 1");
  }
  ASSIGN_OR_RETURN(AddOutcome outcome, Admit(std::move(document), options));
  const std::array counts = {&summary_.added, &summary_.replaced, &summary_.unchanged,
                             &summary_.skipped};
  ++*counts[static_cast<size_t>(outcome.kind)];
  return outcome;
}

absl::StatusOr<AddOutcome> Transaction::Admit(Document document, const AddOptions& options) {
  const storage::IdHash id = HashId(commit_, document.id);
  ASSIGN_OR_RETURN(const std::optional<Location> known, ids_.Find(id));
  bool new_text = true;
  if (known) {
    ASSIGN_OR_RETURN(Outline stored, segments_.Read(*known));
    new_text = stored.text != Hash128(document.text);
    if (new_text && !options.replace) {
      return absl::AlreadyExistsError(absl::StrFormat(
          "the id \"%s\" is in use for another text. Give --replace to overwrite it", document.id));
    }
    if (!new_text) {
      Document updated = Updated(stored.document, document);
      if (updated == stored.document) return AddOutcome{AddOutcome::Kind::kUnchanged};
      updated.text = std::move(document.text);
      document = std::move(updated);
      RETURN_IF_ERROR(Validate(document));
    }
  }

  if (options.unless_similar && !gate_) RETURN_IF_ERROR(OpenGate());
  Vectors counted;
  if (gate_) {
    RETURN_IF_ERROR(vocabulary_.Count(std::array{std::string_view(document.text)}, counted));
    if (options.unless_similar && new_text) {
      ASSIGN_OR_RETURN(const auto twin, gate_->Closest(counted[0], *options.unless_similar, known));
      if (twin) return AddOutcome{AddOutcome::Kind::kSimilar, twin->id, twin->score};
    }
  }

  if (known) segments_.Remove(*known);
  const auto vector = gate_ ? std::optional(counted[0]) : std::nullopt;
  ASSIGN_OR_RETURN(const Location location, segments_.Add(std::move(document), vector));
  ids_.Set(id, location);
  if (gate_) RETURN_IF_ERROR(gate_->Admit(*vector, location));
  return AddOutcome{known ? AddOutcome::Kind::kReplaced : AddOutcome::Kind::kAdded};
}

absl::Status Transaction::OpenGate() {
  if (base_ != nullptr) RETURN_IF_ERROR(Base().status());
  gate_ = std::make_unique<SimilarityGate>(searcher_ ? &searcher_->view() : nullptr,
                                           DefaultWeighting(settings_.preset), segments_);
  // What was added before the gate was asked for counts too.
  RETURN_IF_ERROR(segments_.Flush());
  for (const SegmentEntry& entry : segments_.entries()) {
    if (!segments_.IsNew(entry)) continue;
    for (uint32_t number = 0; number < entry.size(); ++number) {
      const Location location{SegmentId{entry.id()}, static_cast<DocNumber>(number)};
      ASSIGN_OR_RETURN(const SparseVector vector, segments_.ReadVector(location));
      RETURN_IF_ERROR(gate_->Admit(vector, location));
    }
  }
  return absl::OkStatus();
}

absl::Status Transaction::Remove(std::string_view id) {
  const storage::IdHash hash = HashId(commit_, id);
  ASSIGN_OR_RETURN(const std::optional<Location> location, ids_.Find(hash));
  if (!location) return NoSuchDocument(id);
  segments_.Remove(*location);
  ids_.Set(hash, std::nullopt);
  ++summary_.removed;
  return absl::OkStatus();
}

absl::StatusOr<CommitSummary> Transaction::Commit() {
  if (base_ == nullptr || ids_.changes() > 0) RETURN_IF_ERROR(Publish(/*thorough=*/false, {}));
  summary_.documents = commit_.documents();
  return summary_;
}

absl::Status Transaction::Compact(const Work& work) {
  RETURN_IF_ERROR(Publish(/*thorough=*/true, work));
  return session_->CompactState();
}

// Counts from what is stored, so a removal undoes exactly what the addition did.
absl::Status Transaction::CountChanges(FrequencyEditor& frequencies) {
  for (const SegmentEntry& entry : segments_.entries()) {
    const SegmentId segment{entry.id()};
    const auto removing = segments_.removing().find(segment);
    const bool is_new = segments_.IsNew(entry);
    if (!is_new && removing == segments_.removing().end()) continue;
    ASSIGN_OR_RETURN(SegmentReader reader, segments_.Open(segment));
    if (is_new) {
      RETURN_IF_ERROR(reader.ForEachList([&](TermId term, const List& list) {
        frequencies.Change(term, static_cast<int64_t>(list.size()));
      }));
      ASSIGN_OR_RETURN(auto empty, reader.LoadColumn<uint64_t>(SegmentPart::kEmpty));
      const size_t empties = DocSet(std::move(empty)).Count();
      commit_.set_documents(commit_.documents() + entry.size());
      commit_.set_empty(commit_.empty() + empties);
      summary_.empty += empties;
    }
    if (removing == segments_.removing().end()) continue;
    for (const DocNumber number : removing->second.Members()) {
      ASSIGN_OR_RETURN(const SparseVector vector, reader.ReadVector(number));
      for (const TermId term : vector.terms) frequencies.Change(term, -1);
      commit_.set_documents(commit_.documents() - 1);
      commit_.set_empty(commit_.empty() - (vector.size() == 0));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<LengthChanges> Transaction::UpdateLengths(
    const FrequencyEditor& frequencies, const FrequencyEditor::Outcome& outcome) const {
  const std::vector<SegmentEntry>& entries = segments_.entries();
  std::vector<LengthChanges> parts(entries.size());
  RETURN_IF_ERROR(ParallelFor(entries.size(), {threads_}, [&](size_t i) -> absl::Status {
    const bool afresh = outcome.reset || segments_.IsNew(entries[i]);
    if (!afresh && outcome.repairs.empty()) return absl::OkStatus();
    ASSIGN_OR_RETURN(SegmentReader reader, segments_.Open(SegmentId{entries[i].id()}));
    ASSIGN_OR_RETURN(parts[i], afresh ? ComputeLengths(entries[i], reader, frequencies,
                                                       commit_.reference_documents())
                                      : RepairLengths(entries[i], reader, *base_, outcome.repairs));
    return absl::OkStatus();
  }));
  LengthChanges changes;
  for (LengthChanges& part : parts) changes.merge(part);
  for (const SegmentEntry& entry : segments_.dropped()) changes.merge(DeleteLengths(entry));
  return changes;
}

absl::Status Transaction::Merge(bool thorough, const Work& work) {
  std::vector<std::pair<storage::IdHash, Location>> moves;
  absl::Status status =
      segments_.Merge(thorough, work, [&](std::string_view id, Location location) {
        moves.emplace_back(HashId(commit_, id), location);
      });
  // A removal must work on a nearly full disk. The next commit tries the merge again.
  if (!status.ok()) return thorough || !absl::IsInternal(status) ? status : absl::OkStatus();
  for (const auto& [id, location] : moves) ids_.Set(id, location);
  return absl::OkStatus();
}

absl::Status Transaction::Publish(bool thorough, const Work& work) {
  gate_.reset();
  RETURN_IF_ERROR(segments_.Flush());
  FrequencyEditor frequencies(base_, vocabulary_.next_term());
  RETURN_IF_ERROR(CountChanges(frequencies));
  ASSIGN_OR_RETURN(const FrequencyEditor::Outcome outcome, frequencies.Settle(commit_));
  RETURN_IF_ERROR(segments_.ApplyRemovals());
  RETURN_IF_ERROR(Merge(thorough, work));
  commit_.set_next_term(vocabulary_.next_term());
  *commit_.mutable_segments() = {segments_.entries().begin(), segments_.entries().end()};

  // In the order of storage/keys.h.
  storage::TableWriter table = session_->NewStateTable();
  const auto write_first_keys = [&] {
    frequencies.Write(table);
    ids_.Write(table);
    return absl::OkStatus();
  };
  const auto settle_terms = [&] {
    return vocabulary_.Settle([&](TermId term) { return frequencies.InUse(term); }, outcome.ended);
  };
  RETURN_IF_ERROR(
      RunTogether(ids_.changes() < kFewChanges ? 1 : threads_, {write_first_keys, settle_terms}));
  ASSIGN_OR_RETURN(const LengthChanges lengths, UpdateLengths(frequencies, outcome));
  for (const auto& [key, page] : lengths) {
    page ? table.PutSerialized(key, *page) : table.Delete(key);
  }
  vocabulary_.WriteSpellings(table);
  if (base_ == nullptr) table.Put(storage::kSettingsKey, EncodeSettings(settings_));
  segments_.WriteRemoved(table);
  vocabulary_.WriteTerms(table);
  return session_->Publish(std::move(table), commit_);
}

}  // namespace docsim
