#ifndef DOCSIM_INDEX_TEXT_GRAMS_H_
#define DOCSIM_INDEX_TEXT_GRAMS_H_

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "index/text/word_list.h"

namespace docsim {

// Makes runs of words or of characters, as ranges of one buffer, and hands them on in batches.
class Grams {
 public:
  using Visit = absl::FunctionRef<void(const Words&)>;

  // Adds each run of `least` to `most` words that ends in this one, joined by spaces.
  void AddWord(std::string_view word, int least, int most);
  // Adds a term that is in no run.
  void AddAlone(std::string_view term);
  // Adds each run of `least` to `most` characters of " word ", or all of that if it is shorter, as
  // scikit-learn's char_wb does.
  void AddCharacters(std::string_view word, int least, int most, Visit visit);

  void FlushIfFull(Visit visit) {
    if (list_.size() >= kBatch) Flush(visit);
  }
  // Also ends the run of words.
  void Finish(Visit visit);

 private:
  static constexpr size_t kBatch = 4096;

  void Flush(Visit visit);

  WordList list_;
  std::string run_;                         // the last few words, each after a space
  std::vector<uint32_t> word_sizes_;        // of those words
  std::vector<uint32_t> character_starts_;  // of one word
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_GRAMS_H_
