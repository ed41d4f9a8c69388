#include "storage/write_session.h"

#include <rocksdb/convenience.h>
#include <rocksdb/db.h>

#include <algorithm>
#include <cassert>
#include <set>

#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "storage/folder_files.h"
#include "storage/key_space.h"
#include "storage/rocks.h"
#include "storage/rocks_versions.h"
#include "storage/threadless_env.h"
#include "storage/writer_files.h"

namespace docsim::storage {
namespace {

constexpr int kWriterOpenTables = 48;
constexpr size_t kMostStateTables = 4;

// Newest first.
std::vector<rocksdb::SstFileMetaData> StateTables(rocksdb::DB& db) {
  rocksdb::ColumnFamilyMetaData family;
  db.GetColumnFamilyMetaData(&family);
  std::vector<rocksdb::SstFileMetaData> tables;
  for (const rocksdb::LevelMetaData& level : family.levels) {
    for (const rocksdb::SstFileMetaData& table : level.files) {
      if (!ParseSegmentKey(table.smallestkey)) tables.push_back(table);
    }
  }
  return tables;
}

// Merges the newest tables of the state. Unless `all`, it stops before one that is much larger than
// those before it together, so each byte is rewritten a logarithmic number of times.
absl::Status MergeState(rocksdb::DB& db, bool all) {
  const std::vector<rocksdb::SstFileMetaData> tables = StateTables(db);
  if (tables.size() <= (all ? 1 : kMostStateTables)) return absl::OkStatus();
  std::vector<std::string> names;
  uint64_t bytes = 0;
  for (const rocksdb::SstFileMetaData& table : tables) {
    if (!all && names.size() >= 2 && table.size > 2 * bytes) break;
    names.push_back(table.name);
    bytes += table.size;
  }
  rocksdb::CompactionOptions options;
  options.compression = rocksdb::kNoCompression;
  return FromRocks(db.CompactFiles(options, names, names.size() == tables.size() ? kLastLevel : 0));
}

absl::Status MergeSomeState(rocksdb::DB& db) { return MergeState(db, /*all=*/false); }

absl::Status DropSegmentsBut(rocksdb::DB& db, const proto::Commit& commit) {
  std::set<SegmentId> named;
  for (const auto& segment : commit.segments()) named.insert(SegmentId{segment.id()});
  std::vector<rocksdb::LiveFileMetaData> tables;
  db.GetLiveFilesMetaData(&tables);
  std::erase_if(tables, [&](const rocksdb::LiveFileMetaData& table) {
    const std::optional<SegmentPageKey> first = ParseSegmentKey(table.smallestkey);
    return !first || named.contains(first->segment);
  });
  if (tables.empty()) return absl::OkStatus();
  std::vector<std::pair<rocksdb::Slice, rocksdb::Slice>> bounds(tables.size());
  std::vector<rocksdb::RangePtr> ranges;
  for (size_t i = 0; i < tables.size(); ++i) {
    bounds[i] = {tables[i].smallestkey, tables[i].largestkey};
    ranges.emplace_back(&bounds[i].first, &bounds[i].second);
  }
  return FromRocks(
      rocksdb::DeleteFilesInRanges(&db, db.DefaultColumnFamily(), ranges.data(), ranges.size()));
}

}  // namespace

absl::StatusOr<std::unique_ptr<WriteSession>> WriteSession::Open(const Place& place, bool create,
                                                                 const Wait& wait) {
  ASSIGN_OR_RETURN(auto claim, FolderClaim::Take(place, {create, wait}));
  std::unique_ptr<WriteSession> session(new WriteSession(std::move(claim)));
  RETURN_IF_ERROR(session->folder().Explain(session->Start(create)));
  return session;
}

absl::Status WriteSession::Start(bool create) {
  // Read-only first: opening a damaged database for writing would delete the tables it forgot.
  auto base = Database::OpenSnapshot(claim_->folder());
  if (base.ok()) {
    base_ = *std::move(base);
    published_ = base_->commit();
    RETURN_IF_ERROR(folder().RequireChangeable(kDatabaseName));
  } else if (create && absl::IsNotFound(base.status())) {
    RETURN_IF_ERROR(claim_->Clear(kDatabaseName));
    RETURN_IF_ERROR(folder().MakeFolder(kDatabaseName));
    RETURN_IF_ERROR(folder().SyncFolder(""));
  } else {
    return base.status();
  }
  return OpenDatabase();
}

absl::Status WriteSession::OpenDatabase() {
  files_ = std::make_shared<WriterFiles>(FilesOf(claim_->folder()));
  std::unique_ptr<rocksdb::Env> env = std::make_unique<ThreadlessEnv>(files_);
  rocksdb::Options options = RocksOptions(env.get());
  options.create_if_missing = base_ == nullptr;
  options.max_open_files = kWriterOpenTables;
  std::unique_ptr<rocksdb::DB> db;
  // The snapshot found the index sound, whatever RocksDB calls a failure here.
  const rocksdb::Status opened = OpenToWrite(options, std::string(kDatabaseName), db);
  if (!opened.ok()) return SystemFailure(opened);
  database_ = std::make_unique<Database>(claim_->folder(), std::move(env), std::move(db),
                                         /*writable=*/true);

  // An earlier writer may have stopped between its commit and the record of it.
  if (base_ && (base_->head().commit() != published_.id() || base_->head().restoring() != 0)) {
    RETURN_IF_ERROR(Acknowledge(folder(), published_, base_->head().is_copy()));
  }
  RETURN_IF_ERROR(DropUnnamedSegments());
  // There is work here only if the merge after the last commit failed. Damage must not go unsaid.
  if (absl::Status merged = ChangeDatabase(MergeSomeState); absl::IsDataLoss(merged)) return merged;
  return folder().MakeFolder(kStagingName);
}

WriteSession::~WriteSession() {
  try {
    // If this fails, the next writer does it.
    if (database_ && !outcome_unknown_) DropUnnamedSegments().IgnoreError();
  } catch (const std::bad_alloc&) {
  }
}

// One at a time, so that none is left waiting within RocksDB for one that ran out of memory.
absl::Status WriteSession::ChangeDatabase(absl::FunctionRef<absl::Status(rocksdb::DB&)> change) {
  const std::lock_guard lock(changing_);
  return database_->Use(change);
}

Path WriteSession::NextTablePath() { return Path(kStagingName) / absl::StrCat(tables_++, ".sst"); }

absl::StatusOr<TableWriter> WriteSession::NewSegmentTable() {
  return TableWriter::Open(RocksOptions(database_->rocks().GetEnv(), TableKind::kSegment),
                           NextTablePath());
}

absl::StatusOr<TableWriter> WriteSession::NewStateTable() {
  return TableWriter::Open(RocksOptions(database_->rocks().GetEnv(), TableKind::kState),
                           NextTablePath());
}

absl::Status WriteSession::Ingest(TableWriter table) {
  ASSIGN_OR_RETURN(const TableFile file, table.Finish());
  RETURN_IF_ERROR(files_->HoldEnds(file));
  rocksdb::IngestExternalFileOptions options;
  options.move_files = true;
  options.write_global_seqno = false;
  return ChangeDatabase(
      [&](rocksdb::DB& db) { return FromRocks(db.IngestExternalFile({file.path}, options)); });
}

absl::Status WriteSession::Stage(TableWriter segment) { return Ingest(std::move(segment)); }

absl::Status WriteSession::Publish(TableWriter state, const proto::Commit& commit) {
  assert(commit.generation() > published_.generation());
  RETURN_IF_ERROR(state.Put(kCommitKey, commit));
  RETURN_IF_ERROR(folder().CheckPlace());
  claim_->Keep();
  outcome_unknown_ = true;
  RETURN_IF_ERROR(Ingest(std::move(state)));
  RETURN_IF_ERROR(Acknowledge(folder(), commit, base_ && base_->head().is_copy()));
  outcome_unknown_ = false;
  published_ = commit;
  // The commit stands whether or not this works, and the next one tries again.
  try {
    ChangeDatabase(MergeSomeState).IgnoreError();
  } catch (const std::bad_alloc&) {
  }
  return absl::OkStatus();
}

absl::Status WriteSession::CompactState() {
  RETURN_IF_ERROR(DropUnnamedSegments());
  return ChangeDatabase([](rocksdb::DB& db) { return MergeState(db, /*all=*/true); });
}

absl::Status WriteSession::DropUnnamedSegments() {
  return ChangeDatabase([&](rocksdb::DB& db) { return DropSegmentsBut(db, published_); });
}

}  // namespace docsim::storage
