#ifndef DOCSIM_INDEX_TEXT_TERM_COUNTER_H_
#define DOCSIM_INDEX_TEXT_TERM_COUNTER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/zeroed_array.h"
#include "docsim/settings.h"
#include "index/text/analyzer.h"
#include "index/text/term_vector.h"
#include "index/text/word_list.h"

namespace docsim {

// Text -> sparse vector. It remembers the ids of the words it has met, within a fixed size. For one
// thread at a time, and one vocabulary until Forget.
class TermCounter {
 public:
  struct Resolved {
    TermId id{};
    bool lasting = true;  // whether the term may be remembered under this id
  };
  // Its functions must outlive it.
  struct Resolve {
    absl::FunctionRef<absl::StatusOr<Resolved>(std::string_view term)> find;
    // Told a little ahead what `find` is likely to be asked.
    std::optional<absl::FunctionRef<void(std::string_view term)>> expect;
  };

  // A vector is counted in parts: Start, any texts and terms, then Finish, which appends it to
  // `out`. Each term of a part counts `times` times.
  absl::Status Start(const Settings& settings);
  absl::Status AddText(std::string_view text, uint32_t times, const Resolve& resolve);
  absl::Status AddTerm(std::string_view term, uint32_t times, const Resolve& resolve);
  void Finish(Vectors& out);

  void Forget();

  // The most memory for what it remembers.
  void set_limit(size_t bytes) { limit_ = bytes; }

 private:
  //   +-------------------------------------+--------------+--------+
  //   | the word, padded with zeros (27)    | size + 1 (1) | id (4) |
  //   +-------------------------------------+--------------+--------+
  // The first 24 bytes are `head`, and the next four `tail`, which is 0 in a free slot.
  struct alignas(32) Slot {
    std::array<uint64_t, 3> head;
    uint32_t tail;
    TermId id;

    static Slot Of(const char* word, size_t size);  // reads kWordPadding bytes at `word`
    uint64_t Hash() const;
    bool SameWord(const Slot& other) const;
  };

  absl::Status CountWords(const Words& words, const Resolve& resolve);
  void CountExtra(size_t first, uint32_t times);
  void Fold();
  absl::StatusOr<TermId> Learn(std::string_view word, const Resolve& resolve);
  Slot& Place(const Slot& probe) const;
  void MakeRoom();

  std::optional<Analyzer> analyzer_;

  size_t limit_ = SIZE_MAX;
  ZeroedArray<Slot> slots_;
  int shift_ = 0;
  size_t used_ = 0;

  std::vector<uint32_t> ids_;                       // one for each occurrence
  std::vector<std::pair<TermId, uint32_t>> extra_;  // and what some of those count beyond 1
  std::vector<uint32_t> further_ids_;               // of tokens with several terms
  std::vector<uint32_t> scratch_;
  size_t fold_at_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_TERM_COUNTER_H_
