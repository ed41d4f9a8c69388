#ifndef DOCSIM_INDEX_TEXT_TERM_COUNTER_H_
#define DOCSIM_INDEX_TEXT_TERM_COUNTER_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "base/zeroed_array.h"
#include "docsim/settings.h"
#include "index/text/analyzer.h"
#include "index/text/term_vector.h"

namespace docsim {

// Text -> sparse vector. It remembers the ids of the words it has met, within a fixed size. For one
// thread at a time, and one vocabulary until Forget.
class TermCounter {
 public:
  struct Resolved {
    TermId id{};
    bool lasting = true;  // whether the term may be remembered under this id
  };
  using Resolve = absl::FunctionRef<absl::StatusOr<Resolved>(std::string_view term)>;

  // Appends the vector of `text` to `out`.
  absl::Status Count(const Settings& settings, std::string_view text, Resolve resolve,
                     Vectors& out);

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

  absl::Status CountWords(const Words& words, Resolve resolve);
  absl::Status CountTerms(std::string_view text, Resolve resolve);
  absl::StatusOr<TermId> Learn(std::string_view word, Resolve resolve);
  Slot& Place(const Slot& probe) const;
  void MakeRoom();

  std::optional<Analyzer> analyzer_;
  bool whole_terms_ = false;  // n-grams are looked up as terms, not as words
  size_t limit_ = SIZE_MAX;
  ZeroedArray<Slot> slots_;
  int shift_ = 0;
  size_t used_ = 0;

  std::vector<uint32_t> ids_;
  std::vector<uint32_t> scratch_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_TERM_COUNTER_H_
