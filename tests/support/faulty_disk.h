#ifndef DOCSIM_TESTS_SUPPORT_FAULTY_DISK_H_
#define DOCSIM_TESTS_SUPPORT_FAULTY_DISK_H_

#include <filesystem>
#include <memory>

#include "storage/disk.h"

namespace docsim::testing {

// A disk whose Nth operation, counted from 0, fails.
class FaultyDisk {
 public:
  enum class Fault {
    kOneError,  // later operations work
    kPowerCut,  // later operations fail too
  };

  // `spare` is a folder on the same file system, for its own use.
  FaultyDisk(Fault fault, size_t operation, const std::filesystem::path& spare);

  storage::Disk disk() const;
  bool failed() const;

  // Takes back every write, and every new name in a folder, that was not synced.
  void LoseUnsynced(const std::filesystem::path& root) const;

 private:
  class Files;
  std::shared_ptr<Files> files_;
};

}  // namespace docsim::testing

#endif  // DOCSIM_TESTS_SUPPORT_FAULTY_DISK_H_
