#ifndef DOCSIM_INDEX_STORE_TERM_COUNTER_H_
#define DOCSIM_INDEX_STORE_TERM_COUNTER_H_

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/settings.h"
#include "index/base/zeroed_array.h"
#include "index/store/types.h"
#include "index/text/analyzer.h"

namespace docsim {

// Text -> sparse vector. It remembers the ids of the words it has met, within a fixed size. For one
// thread at a time, and one vocabulary until Forget.
class TermCounter {
 public:
  struct Resolved {
    TermId id = 0;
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
  // A word of up to 27 bytes padded with zeros, a byte with its length plus 1, and its id.
  struct alignas(32) Slot {
    std::array<uint64_t, 3> head;
    uint32_t tail;
    TermId id;

    static Slot Of(const char* word, size_t size);
    uint64_t Hash() const;
    bool SameWord(const Slot& other) const;
  };

  void CountWords(const Words& words, Resolve resolve);
  TermId Learn(std::string_view word, Resolve resolve);
  Slot& Place(const Slot& key) const;
  void Grow();

  std::optional<Analyzer> analyzer_;
  bool whole_terms_ = false;  // n-grams are looked up as terms, not as words
  size_t limit_ = SIZE_MAX;
  ZeroedArray<Slot> slots_;
  int shift_ = 0;
  size_t used_ = 0;
  absl::Status status_;
  std::vector<TermId> ids_;
  std::vector<TermId> scratch_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_TERM_COUNTER_H_
