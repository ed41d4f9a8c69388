#ifndef DOCSIM_TESTS_SUPPORT_FAULTY_DISK_H_
#define DOCSIM_TESTS_SUPPORT_FAULTY_DISK_H_

#include <sys/types.h>

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "storage/disk.h"

namespace docsim::testing {

// A disk whose Nth call, counted from 0, fails.
class FaultyDisk : public storage::Probe {
 public:
  enum class Fault {
    kOneError,  // later calls work
    kPowerCut,  // later calls fail too
  };

  // `spare` is a folder on the same file system, for its own use.
  FaultyDisk(Fault fault, size_t failing, std::filesystem::path spare);

  int64_t Run(storage::Call call, const storage::Path& path, storage::SystemCall run) override;

  bool failed() const { return calls_ > failing_; }

  // Takes back every write, and every new name in a folder, that was not synced. A deletion counts
  // as durable at once, which is the worst case.
  void LoseUnsynced(const std::filesystem::path& root);

 private:
  // Runs a call that gives `path` a new meaning.
  int64_t Name(storage::Call call, const storage::Path& path, storage::SystemCall run);

  const Fault fault_;
  const size_t failing_;
  const std::filesystem::path spare_;
  std::mutex mutex_;
  size_t calls_ = 0;
  std::map<ino_t, uint64_t> synced_sizes_;
  std::vector<std::pair<ino_t, std::function<void()>>> unsynced_names_;  // by folder: how to undo
};

}  // namespace docsim::testing

#endif  // DOCSIM_TESTS_SUPPORT_FAULTY_DISK_H_
