#include "index/input/occurrences.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <utility>

#include "absl/strings/str_cat.h"
#include "system/files.h"

namespace docsim {
namespace {

constexpr size_t kMostInMemory = 1 << 14;

// The file is a row of hash tables, each four times the last, where a hole reads as free slots. A
// hash lives in the first table in which its bucket had room, so nothing ever moves.
constexpr uint64_t kFirstBuckets = 1 << 12;

struct Slot {
  uint64_t hash = 0;
  uint64_t count = 0;
};

using Bucket = std::array<Slot, 16>;

}  // namespace

absl::StatusOr<uint64_t> Occurrences::Count(uint64_t hash) {
  if (!folder_ || counts_.size() < kMostInMemory || counts_.contains(hash))
    return CountInMemory(hash);
  if (file_ < 0) file_ = OpenUnnamedFile(*folder_);
  if (file_ < 0) {
    folder_.reset();
    return CountInMemory(hash);
  }
  errno = ENOSPC;  // what a short write means
  if (const std::optional<uint64_t> count = CountInFile(hash)) return *count;
  return absl::InternalError(absl::StrCat("cannot keep track of records without ids in ",
                                          folder_->string(), ": ",
                                          std::generic_category().message(errno)));
}

std::optional<uint64_t> Occurrences::CountInFile(uint64_t hash) {
  for (uint64_t first = 0, buckets = kFirstBuckets;; first += buckets, buckets *= 4) {
    Bucket bucket;
    const auto offset = static_cast<off_t>((first + hash % buckets) * sizeof bucket);
    if (pread(file_, &bucket, sizeof bucket, offset) < 0) return std::nullopt;
    for (Slot& slot : bucket) {
      if (slot.count > 0 && slot.hash != hash) continue;
      slot = {hash, slot.count + 1};
      if (pwrite(file_, &bucket, sizeof bucket, offset) != sizeof bucket) return std::nullopt;
      return slot.count - 1;
    }
  }
}

void Occurrences::Clear() {
  counts_ = {};  // clear() would walk a large file's buckets for each later file
  if (file_ >= 0) close(std::exchange(file_, -1));
}

}  // namespace docsim
