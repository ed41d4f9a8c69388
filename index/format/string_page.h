#ifndef DOCSIM_INDEX_FORMAT_STRING_PAGE_H_
#define DOCSIM_INDEX_FORMAT_STRING_PAGE_H_

#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "proto/index.pb.h"

namespace docsim {

// A sequence of strings, any of which may be absent.
class Strings {
 public:
  enum class Packing {
    kPlain,
    kProse,    // by letter frequencies alone: a third larger than kRecords, and four times as fast
    kRecords,  // also by repeats
    kTight,    // prose by repeats too: a third smaller than kProse, and a tenth as fast
  };

  static absl::StatusOr<Strings> Decode(proto::StringPage page);
  proto::StringPage Encode(Packing packing) const;

  // Without a copy, which counts for a very long one.
  static Strings OfOne(std::string string) {
    Strings one;
    one.starts_.push_back(string.size());
    one.bytes_ = std::move(string);
    return one;
  }

  void Append(std::optional<std::string_view> string) {
    if (string) bytes_.append(*string);
    starts_.back() |= string ? 0 : kAbsent;
    starts_.push_back(bytes_.size());
  }

  void Reserve(size_t bytes) { bytes_.reserve(bytes); }

  void Clear() {
    bytes_.clear();
    starts_ = {0};
  }

  std::optional<std::string_view> operator[](size_t i) const {
    assert(i < size());
    if ((starts_[i] & kAbsent) != 0) return std::nullopt;
    return std::string_view(bytes_.data() + starts_[i], (starts_[i + 1] & ~kAbsent) - starts_[i]);
  }

  bool operator==(const Strings&) const = default;

  size_t size() const { return starts_.size() - 1; }
  size_t Bytes() const { return bytes_.size() + 4 * starts_.size(); }

 private:
  static constexpr uint32_t kAbsent = 1U << 31;

  std::string bytes_;
  std::vector<uint32_t> starts_ = {0};
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_STRING_PAGE_H_
