#include "index/text/grams.h"

#include <unicode/utf8.h>

#include <algorithm>

namespace docsim {

void Grams::AddWord(std::string_view word, int least, int most) {
  if (most == 1) return AddAlone(word);
  if (std::ssize(word_sizes_) == most) {
    run_.erase(0, 1 + word_sizes_.front());
    word_sizes_.erase(word_sizes_.begin());
  }
  run_.append(1, ' ').append(word);
  word_sizes_.push_back(word.size());
  if (std::ssize(word_sizes_) < least) return;
  const size_t end = list_.bytes.append(run_).size();
  size_t start = end + 1;
  for (int words = 1; words <= std::ssize(word_sizes_); ++words) {
    start -= 1 + word_sizes_[word_sizes_.size() - words];
    if (words >= least) list_.Add(start, end);
  }
}

void Grams::AddAlone(std::string_view term) {
  const size_t start = list_.bytes.size();
  list_.Add(start, list_.bytes.append(term).size());
}

void Grams::AddCharacters(std::string_view word, int least, int most, Visit visit) {
  const size_t first = list_.bytes.size();
  list_.bytes += ' ';
  list_.bytes.append(word) += ' ';
  const size_t end = list_.bytes.size();
  character_starts_.resize(std::max(character_starts_.size(), end - first + 1));
  uint32_t* const starts = character_starts_.data();
  size_t characters = 0;
  for (size_t at = first; at < end; ++at) {
    starts[characters] = at;
    characters += !U8_IS_TRAIL(list_.bytes[at]);
  }
  starts[characters] = end;
  for (size_t size = least; size <= static_cast<size_t>(most); ++size) {
    if (size >= characters) return list_.Add(first, end);
    for (size_t i = 0; i + size <= characters; ++i) {
      list_.Add(starts[i], starts[i + size]);
      if (list_.size() < 2 * kBatch) continue;
      visit(list_.Finish());  // a very long word, whose bytes must stay
      list_.Resize(0);
    }
  }
}

void Grams::Flush(Visit visit) {
  visit(list_.Finish());
  list_.Clear();
}

void Grams::Finish(Visit visit) {
  Flush(visit);
  run_.clear();
  word_sizes_.clear();
}

}  // namespace docsim
