#ifndef DOCSIM_INDEX_INPUT_OCCURRENCES_H_
#define DOCSIM_INDEX_INPUT_OCCURRENCES_H_

#include <cstdint>
#include <filesystem>
#include <optional>

#include "absl/status/statusor.h"
#include "base/hash_table.h"

namespace docsim {

// Counts how often each hash has come.
class Occurrences {
 public:
  Occurrences() = default;
  Occurrences(const Occurrences&) = delete;
  ~Occurrences() { Clear(); }

  // From here on, all but the first hashes are kept in an unnamed file in `folder`.
  void SpillTo(std::filesystem::path folder) { folder_ = std::move(folder); }

  // How often `hash` came before.
  absl::StatusOr<uint64_t> Count(uint64_t hash);
  uint64_t CountInMemory(uint64_t hash) { return counts_[hash]++; }

  void Clear();

 private:
  std::optional<uint64_t> CountInFile(uint64_t hash);

  HashMap<uint64_t, uint64_t> counts_;
  std::optional<std::filesystem::path> folder_;
  int file_ = -1;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_INPUT_OCCURRENCES_H_
