#ifndef DOCSIM_INDEX_TEXT_WORD_LIST_H_
#define DOCSIM_INDEX_TEXT_WORD_LIST_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace docsim {

// This many bytes can be read from the start of any word, so that a short one can be loaded as
// whole machine words.
inline constexpr size_t kWordPadding = 32;

// Normalised words: word i is bytes [starts[i], ends[i]) of `bytes`. They are padded by
// kWordPadding.
struct Words {
  const char* bytes = nullptr;
  std::span<const uint32_t> starts;
  std::span<const uint32_t> ends;

  size_t size() const { return starts.size(); }
  std::string_view operator[](size_t i) const { return {bytes + starts[i], ends[i] - starts[i]}; }
};

// Words as ranges of one buffer. Ranges may overlap.
class WordList {
 public:
  std::string bytes;

  size_t size() const { return size_; }
  uint32_t* starts() { return starts_.get(); }
  uint32_t* ends() { return ends_.get(); }

  // Makes room for `more` words after the last one. The room is not initialised.
  void Reserve(size_t more) {
    if (size_ + more <= capacity_) return;
    capacity_ = std::max(size_ + more, 2 * capacity_);
    for (std::unique_ptr<uint32_t[]>* array : {&starts_, &ends_}) {
      auto larger = std::make_unique_for_overwrite<uint32_t[]>(capacity_);
      std::copy_n(array->get(), size_, larger.get());
      *array = std::move(larger);
    }
  }

  // `size` must be within the room reserved.
  void Resize(size_t size) { size_ = size; }

  void Add(size_t start, size_t end) {
    if (size_ == capacity_) Reserve(64);
    starts_[size_] = start;
    ends_[size_++] = end;
  }

  void Clear() {
    bytes.clear();
    size_ = 0;
  }

  // Pads the bytes. The result lasts until the next change.
  Words Finish() {
    bytes.append(kWordPadding, ' ');
    return {bytes.data(), {starts(), size_}, {ends(), size_}};
  }

 private:
  std::unique_ptr<uint32_t[]> starts_;
  std::unique_ptr<uint32_t[]> ends_;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_WORD_LIST_H_
