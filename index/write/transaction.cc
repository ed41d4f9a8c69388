#include "index/write/transaction.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/time/clock.h"
#include "base/ids.h"
#include "base/parallel.h"
#include "docsim/memory.h"
#include "docsim/status_macros.h"
#include "index/format/arrivals.h"
#include "index/format/segment_reader.h"
#include "index/format/segment_state.h"
#include "index/format/stored_settings.h"
#include "index/input/file_type.h"
#include "index/jobs/copies.h"
#include "index/search/criteria.h"
#include "index/search/top_k.h"
#include "index/snapshot/doc_ref.h"
#include "index/snapshot/selection.h"
#include "index/snapshot/snapshot.h"
#include "index/snapshot/snapshot_reader.h"
#include "index/write/document_rules.h"
#include "index/write/retire_fields.h"
#include "index/write/segment_builder.h"
#include "index/write/statistics_update.h"
#include "storage/changes.h"
#include "storage/table_writer.h"

namespace docsim {
namespace {

constexpr int kAncestors = 32;
constexpr size_t kFewChanges = 1000;  // not worth starting a thread

// Worth a reindex, which costs as much as adding every document.
bool HasManyDeadTerms(const proto::Commit& commit) {
  return commit.next_term() - commit.terms() > commit.next_term() / 16;
}

proto::Commit NextCommit(const storage::Database* base, bool afresh) {
  proto::Commit commit;
  if (base == nullptr) {
    commit.set_identity(storage::RandomId());
  } else {
    const proto::Commit& last = base->commit();
    if (afresh) {
      commit.set_identity(last.identity());
      commit.set_generation(last.generation());
      commit.set_vocabulary(storage::RandomId());
    } else {
      commit = last;
    }
    commit.set_arrivals(NextArrival(last));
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

absl::Status CheckAddOptions(const AddOptions& options) {
  const double score = options.unless_similar.value_or(1);
  if (score > 0 && score <= 1) return absl::OkStatus();
  return BadArgument(OptionName{"unless_similar"},
                     " needs a score above 0 and at most 1, such as 0.9");
}

absl::StatusOr<std::unique_ptr<Transaction>> Transaction::Open(const storage::Place& place,
                                                               const WriterOptions& options,
                                                               SegmentLimits limits,
                                                               Purpose purpose) {
  ASSIGN_OR_RETURN(const MemoryBudget budget, MemoryBudget::Of(options.memory));
  ASSIGN_OR_RETURN(auto session, storage::WriteSession::Open(place, options.create,
                                                             {options.wait, options.on_wait}));
  const std::shared_ptr<const storage::Database> stored = session->base();
  Settings settings = Resolve(options.settings);
  bool afresh = purpose == Purpose::kReindex;
  if (stored) {
    ASSIGN_OR_RETURN(settings, LoadSettings(*stored));
    if (afresh) {
      settings.edition = Settings().edition;
      settings = Resolve(options.settings, settings);
    }
    RETURN_IF_ERROR(CheckSettings(options.settings, settings));
  }
  if (!stored || afresh) RETURN_IF_ERROR(Analyzer::Create(settings).status());
  // Compacting must change no result, so it leaves alone the terms that this build would change.
  bool has_our_terms = false;
  if (purpose == Purpose::kCompact) {
    ASSIGN_OR_RETURN(const auto context,
                     SearchContext::Open(stored, {.memory = budget.total()}, nullptr));
    const absl::Status analysis = context->CheckAnalysis();
    if (!absl::IsFailedPrecondition(analysis)) RETURN_IF_ERROR(analysis);
    has_our_terms = analysis.ok();
    afresh = has_our_terms && HasManyDeadTerms(stored->commit());
  }
  std::unique_ptr<Transaction> transaction(new Transaction(
      std::move(session), settings, afresh, limits.Within(budget), budget, options.threads));
  transaction->stores_settings_ |= has_our_terms;
  if (purpose == Purpose::kCompact) transaction->segments_.PackTightly();
  return transaction;
}

Transaction::Transaction(std::unique_ptr<storage::WriteSession> session, const Settings& settings,
                         bool afresh, SegmentLimits limits, MemoryBudget budget, int threads)
    : session_(std::move(session)),
      base_(afresh ? nullptr : session_->base().get()),
      superseded_(afresh ? session_->base().get() : nullptr),
      settings_(settings),
      stores_settings_(base_ == nullptr),
      budget_(budget),
      threads_(threads),
      commit_(NextCommit(session_->base().get(), afresh)),
      vocabulary_(base_, settings, budget.words() / ThreadCount(threads)),
      ids_(base_),
      files_(base_, commit_.identity()),
      segments_(*session_, base_, vocabulary_, limits, threads) {
  if (commit_.documents() == 0) unused_keys_.emplace(settings);
}

// An index of another build that passes becomes this build's, so that nobody need check it again.
absl::Status Transaction::PrepareAnalyzer() {
  if (analyzer_) return absl::OkStatus();
  if (base_ != nullptr) {
    std::string theirs;
    RETURN_IF_ERROR(LoadSettings(*base_, &theirs).status());
    if (theirs != AnalysisVersion(settings_)) {
      ASSIGN_OR_RETURN(const Searcher base, Base());
      RETURN_IF_ERROR(base.context().CheckAnalysis());
      stores_settings_ = true;
    }
  }
  ASSIGN_OR_RETURN(analyzer_, Analyzer::Create(settings_));
  return absl::OkStatus();
}

absl::StatusOr<Searcher> Transaction::Base() {
  if (base_ == nullptr) return absl::NotFoundError("the index has no commit yet");
  if (!searcher_) {
    ASSIGN_OR_RETURN(auto context,
                     SearchContext::Open(session_->base(),
                                         {.memory = budget_.total() / 2 + kLeastMemory}, nullptr));
    searcher_.emplace(std::move(context));
  }
  return *searcher_;
}

absl::StatusOr<AddOutcome> Transaction::Add(Document document, const AddOptions& options) {
  RETURN_IF_ERROR(Validate(document));
  RETURN_IF_ERROR(CheckAddOptions(options));
  RETURN_IF_ERROR(PrepareAnalyzer());
  std::optional<std::string> stored_id;
  if (document.origin) {
    const std::string typed = document.id;
    RETURN_IF_ERROR(TakeStoredId(document));
    if (document.id != typed) stored_id = document.id;
  }
  const StoredHash id = HashId(commit_, document.id);
  ASSIGN_OR_RETURN(const std::optional<Location> known,
                   ids_.FindInTurn(id, document.id, segments_));
  ASSIGN_OR_RETURN(AddOutcome outcome, known ? AddKnown(id, *known, std::move(document), options)
                                             : AddNew(id, std::move(document), options));
  outcome.stored_id = std::move(stored_id);
  return outcome;
}

absl::StatusOr<std::optional<std::string>> Transaction::IdOfFile(const FileOrigin& origin) {
  ASSIGN_OR_RETURN(const std::optional<StoredHash> id, files_.Find(origin));
  if (!id) return std::nullopt;
  ASSIGN_OR_RETURN(const std::optional<Location> location, ids_.Find(*id));
  if (!location) return std::nullopt;
  ASSIGN_OR_RETURN(Document stored, segments_.ReadWithoutText(*location));
  return stored.origin && stored.origin->hash == origin.hash ? std::optional(std::move(stored.id))
                                                             : std::nullopt;
}

absl::Status Transaction::TakeStoredId(Document& file) {
  ASSIGN_OR_RETURN(std::optional<std::string> id, IdOfFile(*file.origin));
  ASSIGN_OR_RETURN(const std::optional<Location> as_typed,
                   id ? std::optional<Location>() : ids_.Find(HashId(commit_, file.id)));
  // The index knows no origin for what came from docsim 1.0 or an export, and an old one once the
  // folder has moved. Then a path from the root will do, or one from here that leads to the same
  // text.
  for (const std::string& spelling : file.origin->spellings) {
    if (id || as_typed) break;
    ASSIGN_OR_RETURN(const std::optional<Location> location, ids_.Find(HashId(commit_, spelling)));
    if (!location) continue;
    ASSIGN_OR_RETURN(const DocumentDigest stored, segments_.Read(*location));
    if (spelling.starts_with('/') || stored.text == Hash128(file.text)) id = spelling;
  }
  if (!id || *id == file.id) return absl::OkStatus();
  if (const auto& others = file.origin->companions) {
    const auto other = others->find(*id);
    if (other != others->end() && other->second != file.origin->hash) return absl::OkStatus();
  }
  if (file.title == TypeOf(file.id).stem) file.title = TypeOf(*id).stem;  // a link has its own name
  file.id = *std::move(id);
  return absl::OkStatus();
}

absl::StatusOr<Document> Transaction::Get(std::string_view id) {
  ASSIGN_OR_RETURN(const std::optional<Location> location, ids_.Find(HashId(commit_, id)));
  if (!location) return NoSuchDocument(id);
  return segments_.ReadWhole(*location);
}

absl::StatusOr<AddOutcome> Transaction::AddNew(StoredHash id, Document document,
                                               const AddOptions& options) {
  if (options.unless_similar && !gate_) RETURN_IF_ERROR(OpenGate());
  ASSIGN_OR_RETURN(const auto counted, CountForGate(document));
  // Two blank stories are not copies, whatever their titles.
  const bool may_be_copy =
      (options.unless_similar || options.provisional) && analyzer_->HasTerms(document.text);
  if (options.unless_similar && may_be_copy) {
    const double least =
        gate_->documents() < kFewestToJudgeSimilarity ? 1 : *options.unless_similar;
    ASSIGN_OR_RETURN(const auto closest, gate_->Closest((*counted)[0], least));
    if (closest) {
      ++summary_.skipped;
      return AddOutcome{AddOutcome::Kind::kSimilar, closest->id, closest->score};
    }
  }
  RETURN_IF_ERROR(Store(id, std::move(document), commit_.arrivals(), counted,
                        options.provisional && may_be_copy));
  commit_.set_arrivals(commit_.arrivals() + 1);
  ++summary_.added;
  return AddOutcome{AddOutcome::Kind::kAdded};
}

absl::StatusOr<AddOutcome> Transaction::AddKnown(StoredHash id, Location known, Document document,
                                                 const AddOptions& options) {
  ASSIGN_OR_RETURN(const DocumentDigest stored, segments_.Read(known));
  const bool same_text = stored.text == Hash128(document.text);
  if (!same_text && !options.replace) {
    return MakeError(absl::StatusCode::kAlreadyExists, "the id \"", document.id,
                     "\" is in use for another text. Give ", OptionName{"replace", OptionName::kOn},
                     " to overwrite it");
  }
  std::string text = std::exchange(document.text, {});  // as a digest has none
  auto origin = document.origin ? document.origin : stored.document.origin;
  if (!options.replace) {
    ASSIGN_OR_RETURN(document, Merged(stored.document, document));
  }
  document.origin = std::move(origin);
  if (same_text && document == stored.document) {
    ++summary_.unchanged;
    return AddOutcome{AddOutcome::Kind::kUnchanged};
  }
  document.text = std::move(text);
  if (!options.replace) RETURN_IF_ERROR(Validate(document));  // it may have grown

  // A record that only comes again must not escape SkipSimilar.
  const bool provisional = same_text && provisional_[known.segment].Has(known.number);
  ASSIGN_OR_RETURN(const auto counted, CountForGate(document));
  ASSIGN_OR_RETURN(const uint64_t arrival, segments_.ReadArrival(known));
  RETURN_IF_ERROR(Drop(known));
  RETURN_IF_ERROR(Store(id, std::move(document), arrival, counted, provisional));
  ++summary_.replaced;
  return AddOutcome{AddOutcome::Kind::kReplaced};
}

// Without a gate, texts are counted later, on other threads.
absl::StatusOr<std::optional<Vectors>> Transaction::CountForGate(const Document& document) {
  if (!gate_) return std::nullopt;
  Vectors counted;
  RETURN_IF_ERROR(vocabulary_.Count({&document, 1}, counted));
  return counted;
}

absl::Status Transaction::Store(StoredHash id, Document document, uint64_t arrival,
                                const std::optional<Vectors>& counted, bool provisional) {
  if (unused_keys_) unused_keys_->Note(document);
  if (document.origin) files_.Set(*document.origin, id);
  const auto vector = counted ? std::optional((*counted)[0]) : std::nullopt;
  ASSIGN_OR_RETURN(const Location location, segments_.Add(std::move(document), vector, arrival));
  ids_.Set(id, location);
  if (provisional) provisional_[location.segment].Insert(location.number);
  return gate_ ? gate_->NoteAdded(*vector, location) : absl::OkStatus();
}

absl::Status Transaction::Drop(Location location) {
  segments_.Remove(location);
  return gate_ ? gate_->NoteRemoved(location) : absl::OkStatus();
}

absl::Status Transaction::OpenGate() {
  if (base_ != nullptr) RETURN_IF_ERROR(Base().status());
  gate_ = std::make_unique<SimilarityGate>(searcher_ ? &searcher_->context() : nullptr,
                                           settings_.preset, segments_);
  // What happened before the gate was asked for counts too.
  RETURN_IF_ERROR(segments_.Flush());
  for (const SegmentEntry& entry : segments_.entries()) {
    if (!segments_.IsNew(entry)) continue;
    for (const DocNumber number : DocNumbers(entry.size())) {
      const Location location{IdOf(entry), number};
      ASSIGN_OR_RETURN(const SparseVector vector, segments_.ReadVector(location));
      RETURN_IF_ERROR(gate_->NoteAdded(vector, location));
    }
  }
  for (const auto& [segment, removing] : segments_.removing()) {
    for (const DocNumber number : removing.Members()) {
      RETURN_IF_ERROR(gate_->NoteRemoved({segment, number}));
    }
  }
  return absl::OkStatus();
}

absl::Status Transaction::SkipSimilar(double min_score, const Writer::OnSimilar& on_similar,
                                      const Work& work) {
  RETURN_IF_ERROR(CheckAddOptions({.unless_similar = min_score}));
  std::map<SegmentId, DocSet> provisional = std::exchange(provisional_, {});
  if (std::ranges::all_of(provisional, [](const auto& some) { return some.second.empty(); })) {
    return absl::OkStatus();
  }
  ASSIGN_OR_RETURN(const auto context, Preview());
  const Snapshot& snapshot = context->snapshot();
  ASSIGN_OR_RETURN(const Criteria criteria, Criteria::Of(*context, {.min_score = min_score}));
  std::vector<DocRef> doubtful = MembersOf(criteria.selection->members);
  std::erase_if(doubtful, [&](DocRef document) {
    return !provisional[snapshot.LocationOf(document).segment].Has(document.number);
  });
  const auto skip = [&](DocRef copy, const ScoredDoc& kept) -> absl::StatusOr<bool> {
    SnapshotReader reader(snapshot);
    ASSIGN_OR_RETURN(const std::string_view id, reader.Id(copy));
    AddOutcome outcome{.kind = AddOutcome::Kind::kSimilar, .score = kept.value};
    ASSIGN_OR_RETURN(outcome.similar_to, reader.Id(kept.document()));
    RETURN_IF_ERROR(Drop(snapshot.LocationOf(copy)));
    ids_.Set(HashId(commit_, id), std::nullopt);
    --summary_.added;
    ++summary_.skipped;
    if (on_similar) on_similar(id, outcome);
    return true;
  };
  return FindCopies(*context, criteria, doubtful,
                    {work.threads != 0 ? work.threads : threads_, work.progress}, skip);
}

absl::StatusOr<std::shared_ptr<const SearchContext>> Transaction::Preview() {
  RETURN_IF_ERROR(segments_.Flush());
  proto::Commit commit = commit_;
  ASSIGN_OR_RETURN(const StatisticsUpdate update,
                   StatisticsUpdate::Of(base_, segments_, vocabulary_.next_term(), commit));
  RETURN_IF_ERROR(segments_.ApplyRemovals());
  *commit.mutable_segments() = {segments_.entries().begin(), segments_.entries().end()};
  ASSIGN_OR_RETURN(storage::Changes changes, update.Norms(commit, threads_));
  changes.merge(update.frequencies().ChangedPages());
  changes.merge(segments_.RemovedPages());
  changes[std::string(kSettingsKey)] = EncodeSettings(settings_).SerializeAsString();
  return SearchContext::Open(session_->staged().With(std::move(changes), std::move(commit)),
                             {.memory = budget_.total()}, nullptr);
}

absl::Status Transaction::Remove(std::string_view id) {
  const StoredHash hash = HashId(commit_, id);
  ASSIGN_OR_RETURN(const std::optional<Location> location, ids_.Find(hash));
  if (!location) return NoSuchDocument(id);
  RETURN_IF_ERROR(Drop(*location));
  ids_.Set(hash, std::nullopt);
  ++summary_.removed;
  return absl::OkStatus();
}

absl::StatusOr<CommitSummary> Transaction::Summary() {
  RETURN_IF_ERROR(segments_.Flush());
  proto::Commit commit = commit_;
  ASSIGN_OR_RETURN(const StatisticsUpdate update,
                   StatisticsUpdate::Of(base_, segments_, vocabulary_.next_term(), commit));
  CommitSummary summary = summary_;
  summary.empty = update.new_empty();
  summary.documents = commit.documents();
  return summary;
}

absl::StatusOr<CommitSummary> Transaction::Commit() {
  // "Unchanged" too must be true of the index that is at the path.
  const bool changes =
      base_ == nullptr || summary_.added + summary_.replaced + summary_.removed > 0;
  RETURN_IF_ERROR(changes ? Publish(/*thorough=*/false, {}) : session_->folder().CheckPlace());
  summary_.documents = commit_.documents();
  if (unused_keys_ && summary_.added > 0) summary_.warnings = unused_keys_->Warnings();
  return summary_;
}

absl::StatusOr<std::vector<Message>> Transaction::Rebuild(const Work& work) {
  if (superseded_ != nullptr) RETURN_IF_ERROR(AddStoredDocuments(work));
  RETURN_IF_ERROR(Publish(/*thorough=*/superseded_ == nullptr, work));
  RETURN_IF_ERROR(session_->CompactState());
  return unused_keys_ && commit_.documents() > 0 ? unused_keys_->Warnings()
                                                 : std::vector<Message>();
}

absl::Status Transaction::AddStoredDocuments(const Work& work) {
  const storage::Database& old = *superseded_;
  uint64_t done = 0;
  for (const SegmentEntry& entry : EntriesWithArrivals(old.commit())) {
    ASSIGN_OR_RETURN(const DocSet removed, LoadRemoved(old, entry));
    ASSIGN_OR_RETURN(SegmentReader reader, SegmentReader::Open(old, IdOf(entry)));
    ASSIGN_OR_RETURN(const std::vector<uint64_t> arrivals, LoadArrivals(reader, entry));
    for (const DocNumber number : DocNumbers(entry.size())) {
      if (removed.Has(number)) continue;
      ASSIGN_OR_RETURN(Document document, reader.ReadDocument(number));
      const StoredHash id = HashId(commit_, document.id);
      RETURN_IF_ERROR(
          Store(id, std::move(document), arrivals[number], std::nullopt, /*provisional=*/false));
      if (++done % 1024 == 0) RETURN_IF_ERROR(ReportProgress(work, done, old.commit().documents()));
    }
  }
  return absl::OkStatus();
}

absl::Status Transaction::Merge(bool thorough, const Work& work) {
  std::vector<std::pair<StoredHash, Location>> moves;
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
  ASSIGN_OR_RETURN(const StatisticsUpdate update,
                   StatisticsUpdate::Of(base_, segments_, vocabulary_.next_term(), commit_));
  summary_.empty = update.new_empty();

  ASSIGN_OR_RETURN(const storage::Changes retired_fields,
                   superseded_ != nullptr ? LoadRetiredFields(*superseded_)
                                          : RetireFields(segments_, commit_.identity(), files_));
  RETURN_IF_ERROR(segments_.ApplyRemovals());
  RETURN_IF_ERROR(Merge(thorough, work));
  *commit_.mutable_segments() = {segments_.entries().begin(), segments_.entries().end()};

  // In the order of format/keys.h.
  ASSIGN_OR_RETURN(storage::TableWriter table, session_->NewStateTable());
  if (superseded_ != nullptr) table.Supersede(*superseded_);
  const auto write_first_keys = [&]() -> absl::Status {
    RETURN_IF_ERROR(table.Apply(update.frequencies().ChangedPages()));
    RETURN_IF_ERROR(files_.Write(table));
    RETURN_IF_ERROR(ids_.Write(table));
    return table.Apply(retired_fields);
  };
  const auto finish_terms = [&] {
    return vocabulary_.Finish([&](TermId term) { return update.frequencies().InUse(term); },
                              update.retired());
  };
  RETURN_IF_ERROR(
      RunTogether(ids_.changes() < kFewChanges ? 1 : threads_, {write_first_keys, finish_terms}));
  ASSIGN_OR_RETURN(const storage::Changes norms, update.Norms(commit_, threads_));
  RETURN_IF_ERROR(table.Apply(norms));
  RETURN_IF_ERROR(table.Apply(vocabulary_.spelling_pages()));
  if (stores_settings_) RETURN_IF_ERROR(table.Put(kSettingsKey, EncodeSettings(settings_)));
  RETURN_IF_ERROR(table.Apply(segments_.RemovedPages()));
  RETURN_IF_ERROR(vocabulary_.WriteTerms(table));
  commit_.set_time(absl::ToUnixSeconds(absl::Now()));
  return session_->Publish(std::move(table), commit_);
}

}  // namespace docsim
