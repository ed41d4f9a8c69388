#include "storage/disk.h"

#include <cerrno>
#include <random>

#include "absl/strings/str_format.h"

namespace docsim::storage {
namespace {

bool Reads(Call call) {
  return call == Call::kOpen || call == Call::kRead || call == Call::kList || call == Call::kStat;
}

const char* Verb(Call call) {
  if (Reads(call)) return "read";
  if (call == Call::kRemove) return "delete";
  return call == Call::kCreate || call == Call::kMakeFolder ? "create" : "write";
}

}  // namespace

Place::Place(const Path& given, std::shared_ptr<Probe> probe) : probe(std::move(probe)) {
  std::error_code error;
  path = std::filesystem::absolute(given, error);
}

absl::StatusOr<int64_t> Disk::Run(Call call, const Path& path, SystemCall run) {
  int64_t result = 0;
  do {
    result = probe_ ? probe_->Run(call, path, run) : run();
  } while (result < 0 && errno == EINTR);
  if (result >= 0) return result;

  const int error = errno;
  if (error == ENOENT) return absl::NotFoundError(path.string() + " does not exist");
  if (error == EEXIST || error == ENOTEMPTY) {
    return absl::AlreadyExistsError(path.string() + " is in the way. Move it elsewhere");
  }
  if (call == Call::kLink && (error == EXDEV || error == EPERM || error == ENOTSUP))
    return absl::UnimplementedError("this file system has no hard links");
  if (error == ENOMEM) throw std::bad_alloc();
  absl::Status failure = absl::InternalError(
      absl::StrFormat("cannot %s %s: %s. Remove the cause, then try again", Verb(call),
                      path.string(), std::generic_category().message(error)));
  if (Reads(call)) {
    const std::lock_guard lock(mutex_);
    read_failure_.Update(failure);
  }
  return failure;
}

absl::Status Disk::read_failure() const {
  const std::lock_guard lock(mutex_);
  return read_failure_;
}

uint64_t RandomId() {
  std::random_device device;
  return std::uniform_int_distribution<uint64_t>(1)(device);
}

}  // namespace docsim::storage
