#include "tests/support/faulty_disk.h"

#include <sys/stat.h>

#include <cerrno>

#include "storage/index_folder.h"
#include "tests/support/scratch.h"

namespace docsim::testing {
namespace {

namespace fs = std::filesystem;
using storage::Call;

ino_t Inode(const fs::path& path) {
  struct stat status{};
  stat(path.c_str(), &status);
  return status.st_ino;
}

}  // namespace

FaultyDisk::FaultyDisk(Fault fault, size_t failing, fs::path spare)
    : fault_(fault), failing_(failing), spare_(std::move(spare)) {
  fs::remove_all(spare_);
  fs::create_directories(spare_);
}

int64_t FaultyDisk::Run(Call call, const storage::Path& path, storage::SystemCall run) {
  const std::lock_guard lock(mutex_);
  const size_t number = calls_++;
  if (number == failing_ || (fault_ == Fault::kPowerCut && number > failing_)) {
    errno = EIO;
    return -1;
  }
  switch (call) {
    case Call::kSync:
      synced_sizes_.erase(Inode(path));
      return 0;
    case Call::kSyncFolder:
      std::erase_if(unsynced_names_, [&](const auto& name) { return name.first == Inode(path); });
      return 0;
    case Call::kAppend:
      // RocksDB may flush a table that it has deleted.
      if (fs::exists(path)) synced_sizes_.try_emplace(Inode(path), fs::file_size(path));
      return run();
    case Call::kCreate:
    case Call::kMakeFolder:
    case Call::kRename:
    case Call::kExchange:
    case Call::kLink:
      return Name(call, path, run);
    default:
      return run();
  }
}

int64_t FaultyDisk::Name(Call call, const storage::Path& path, storage::SystemCall run) {
  const fs::path kept = spare_ / std::to_string(calls_);
  if (call == Call::kRename && fs::is_regular_file(path)) fs::create_hard_link(path, kept);
  const int64_t result = run();
  if (result < 0) return result;
  if (call == Call::kCreate) synced_sizes_[Inode(path)] = 0;
  unsynced_names_.emplace_back(Inode(path.parent_path()), [call, path, kept] {
    fs::remove_all(path);
    const fs::path old =
        call == Call::kExchange ? path.parent_path() / storage::kStagingName : kept;
    if (fs::exists(old)) fs::rename(old, path);
  });
  return result;
}

void FaultyDisk::LoseUnsynced(const fs::path& root) {
  for (; !unsynced_names_.empty(); unsynced_names_.pop_back()) unsynced_names_.back().second();
  for (const fs::path& file : Files(root)) {
    const auto synced = synced_sizes_.find(Inode(file));
    if (synced != synced_sizes_.end()) fs::resize_file(file, synced->second);
  }
}

}  // namespace docsim::testing
