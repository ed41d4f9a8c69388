#include <filesystem>
#include <memory>
#include <mutex>
#include <utility>

#include "absl/status/statusor.h"
#include "docsim/index.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "index/search/context.h"
#include "proto/index.pb.h"
#include "storage/backup_folder.h"
#include "storage/database.h"
#include "storage/disk.h"
#include "storage/index_folder.h"

namespace docsim {

class Index::Impl {
 public:
  Impl(const std::filesystem::path& path, const OpenOptions& options)
      : place_(path), options_(options) {}

  absl::StatusOr<Searcher> Latest() {
    ASSIGN_OR_RETURN(const auto folder, storage::OpenIndexFolder(place_));
    const absl::StatusOr<proto::Head> head = storage::ReadHead(*folder);
    std::shared_ptr<const SearchContext> outdated;  // freed after the lock
    const std::lock_guard lock(mutex_);
    // During a restore the head does not say which database is in place.
    if (!context_ || !head.ok() || head->commit() != context_->snapshot().commit().id() ||
        head->restoring() != 0) {
      ASSIGN_OR_RETURN(auto database, storage::Database::OpenSnapshot(place_));
      if (!context_ || database->commit().id() != context_->snapshot().commit().id()) {
        ASSIGN_OR_RETURN(auto context,
                         SearchContext::Open(std::move(database), options_, context_.get()));
        outdated = std::exchange(context_, std::move(context));
      }
    }
    return Searcher(context_);
  }

 private:
  const storage::Place place_;
  const OpenOptions options_;
  std::mutex mutex_;
  std::shared_ptr<const SearchContext> context_;
};

absl::StatusOr<Index> Index::Open(const std::filesystem::path& path, const OpenOptions& options) {
  auto impl = std::make_shared<Impl>(path, options);
  RETURN_IF_ERROR(impl->Latest().status());
  return Index(std::move(impl));
}

absl::StatusOr<Searcher> Index::Latest() const { return impl_->Latest(); }

bool IsReadableByAll(const std::filesystem::path& index) { return storage::IsReadableByAll(index); }

bool IsDocsimFolder(const std::filesystem::path& path) {
  return storage::IsIndex(path) || storage::IsBackupFolder(path);
}

}  // namespace docsim
