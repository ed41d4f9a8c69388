#include "storage/write_session.h"

#include <rocksdb/convenience.h>
#include <rocksdb/db.h>

#include <algorithm>
#include <set>

#include "absl/strings/str_cat.h"
#include "docsim/status_macros.h"
#include "storage/keys.h"
#include "storage/rocks.h"
#include "storage/threadless_env.h"
#include "storage/writer_files.h"

namespace docsim::storage {
namespace {

constexpr int kOpenTables = 48;
constexpr size_t kMostStateTables = 4;

// Newest first.
std::vector<rocksdb::SstFileMetaData> StateTables(rocksdb::DB& db) {
  rocksdb::ColumnFamilyMetaData family;
  db.GetColumnFamilyMetaData(&family);
  std::vector<rocksdb::SstFileMetaData> tables;
  for (const rocksdb::LevelMetaData& level : family.levels) {
    for (const rocksdb::SstFileMetaData& table : level.files) {
      if (!SegmentOfKey(table.smallestkey)) tables.push_back(table);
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

}  // namespace

absl::StatusOr<std::unique_ptr<WriteSession>> WriteSession::Open(const IndexFolder& folder,
                                                                 bool create, Wait wait) {
  ASSIGN_OR_RETURN(auto claim, FolderClaim::Take(folder, create, wait));
  std::unique_ptr<WriteSession> session(new WriteSession(folder, std::move(claim)));
  // Read-only first: opening a damaged database for writing would delete the tables it forgot.
  auto base = Database::OpenSnapshot(folder);
  if (base.ok()) {
    session->base_ = *std::move(base);
    session->published_ = session->base_->commit();
  } else if (create && absl::IsNotFound(base.status())) {
    RETURN_IF_ERROR(folder.disk().RemoveTree(folder.database()));
    RETURN_IF_ERROR(folder.disk().MakeFolder(folder.database()));
  } else {
    return base.status();
  }
  RETURN_IF_ERROR(session->OpenDatabase());
  return session;
}

absl::Status WriteSession::OpenDatabase() {
  files_ = std::make_shared<WriterFiles>(folder_.disk().files());
  std::unique_ptr<rocksdb::Env> env = std::make_unique<ThreadlessEnv>(files_);
  rocksdb::Options options = RocksOptions(env.get());
  options.create_if_missing = base_ == nullptr;
  options.max_open_files = kOpenTables;
  options.fail_if_options_file_error = false;
  options.skip_checking_sst_file_sizes_on_db_open = true;  // the snapshot did
  rocksdb::DB* db = nullptr;
  // The snapshot found the index sound, whatever RocksDB calls a failure here.
  const rocksdb::Status opened = rocksdb::DB::Open(options, folder_.database(), &db);
  if (!opened.ok()) return SystemFailure(opened);
  database_ = std::make_unique<Database>(std::move(env), std::unique_ptr<rocksdb::DB>(db));

  // An earlier writer may have stopped between its commit and the record of it.
  if (base_ && (base_->head().commit() != published_.id() || base_->head().restoring() != 0)) {
    RETURN_IF_ERROR(folder_.Acknowledge(published_));
  }
  RETURN_IF_ERROR(DropUnnamedSegments());
  // There is work here only if the merge after the last commit failed. Damage must not go unsaid.
  if (absl::Status merged = MergeState(database_->rocks(), /*all=*/false);
      absl::IsDataLoss(merged)) {
    return merged;
  }
  std::error_code error;
  std::filesystem::create_directory(folder_.staging(), error);  // a failure shows at first use
  return absl::OkStatus();
}

WriteSession::~WriteSession() {
  // If this fails, the next writer does it.
  if (database_ && !outcome_unknown_) DropUnnamedSegments().IgnoreError();
}

Path WriteSession::NextTablePath() { return folder_.staging() / absl::StrCat(tables_++, ".sst"); }

TableWriter WriteSession::NewSegmentTable() {
  return {RocksOptions(database_->rocks().GetEnv(), TableKind::kSegment), NextTablePath()};
}

TableWriter WriteSession::NewStateTable() {
  return {RocksOptions(database_->rocks().GetEnv(), TableKind::kState), NextTablePath()};
}

absl::Status WriteSession::Ingest(TableWriter table) {
  ASSIGN_OR_RETURN(const TableFile file, table.Finish());
  RETURN_IF_ERROR(files_->HoldEnds(file));
  rocksdb::IngestExternalFileOptions options;
  options.move_files = true;
  options.write_global_seqno = false;
  return FromRocks(database_->rocks().IngestExternalFile({file.path}, options));
}

absl::Status WriteSession::Stage(TableWriter segment) { return Ingest(std::move(segment)); }

absl::Status WriteSession::Publish(TableWriter state, const proto::Commit& commit) {
  state.Put(kCommitKey, commit);
  claim_->Keep();
  outcome_unknown_ = true;
  RETURN_IF_ERROR(Ingest(std::move(state)));
  RETURN_IF_ERROR(folder_.Acknowledge(commit));
  outcome_unknown_ = false;
  published_ = commit;
  // The commit stands whether or not this works, and the next one tries again.
  MergeState(database_->rocks(), /*all=*/false).IgnoreError();
  return absl::OkStatus();
}

absl::Status WriteSession::CompactState() {
  RETURN_IF_ERROR(DropUnnamedSegments());
  return MergeState(database_->rocks(), /*all=*/true);
}

absl::Status WriteSession::DropUnnamedSegments() {
  std::set<SegmentId> named;
  for (const auto& segment : published_.segments()) named.insert(SegmentId{segment.id()});
  rocksdb::DB& db = database_->rocks();
  std::vector<rocksdb::LiveFileMetaData> tables;
  db.GetLiveFilesMetaData(&tables);
  std::erase_if(tables, [&](const rocksdb::LiveFileMetaData& table) {
    const std::optional<SegmentId> segment = SegmentOfKey(table.smallestkey);
    return !segment || named.contains(*segment);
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

}  // namespace docsim::storage
