#ifndef DOCSIM_STORAGE_THREADLESS_ENV_H_
#define DOCSIM_STORAGE_THREADLESS_ENV_H_

#include <rocksdb/env.h>

#include <memory>

namespace docsim::storage {

// Opening a database starts two process-wide threads, which RocksDB joins at exit: a forked child,
// which lacks them, then aborts or hangs. Here one starts only for a job, and docsim sets none.
class ThreadlessEnv : public rocksdb::EnvWrapper {
 public:
  explicit ThreadlessEnv(const std::shared_ptr<rocksdb::FileSystem>& files)
      : EnvWrapper(rocksdb::NewCompositeEnv(files)) {
    file_system_ = files;
  }

  void IncBackgroundThreadsIfNeeded(int /*number*/, Priority /*priority*/) override {}

  void Schedule(void (*job)(void*), void* argument, Priority priority, void* tag,
                void (*unschedule)(void*)) override {
    target()->IncBackgroundThreadsIfNeeded(1, priority);
    target()->Schedule(job, argument, priority, tag, unschedule);
  }
};

}  // namespace docsim::storage

#endif  // DOCSIM_STORAGE_THREADLESS_ENV_H_
