#ifndef DOCSIM_BASE_LAST_AT_MOST_H_
#define DOCSIM_BASE_LAST_AT_MOST_H_

#include <span>

namespace docsim {

// The index of the last of the rising `values` that is at most `value`, or 0. Free of branches,
// which would be mispredicted at every step.
template <typename T>
size_t LastAtMost(std::span<const T> values, T value) {
  size_t at = 0;
  for (size_t size = values.size(); size > 1; size -= size / 2) {
    at += values[at + size / 2] <= value ? size / 2 : 0;
  }
  return at;
}

}  // namespace docsim

#endif  // DOCSIM_BASE_LAST_AT_MOST_H_
