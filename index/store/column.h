#ifndef DOCSIM_INDEX_STORE_COLUMN_H_
#define DOCSIM_INDEX_STORE_COLUMN_H_

#include <cmath>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "proto/index.pb.h"

namespace docsim {

template <typename T>
std::string_view AsBytes(std::span<const T> values) {
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

template <typename T>
std::vector<T> FromBytes(std::string_view bytes) {
  std::vector<T> values(bytes.size() / sizeof(T));
  if (!values.empty()) std::memcpy(values.data(), bytes.data(), values.size() * sizeof(T));
  return values;
}

template <typename T>
proto::Column EncodeColumn(std::span<const T> values) {
  proto::Column column;
  column.mutable_values()->assign(AsBytes(values));
  return column;
}

// The largest float that is at most `value`. Stored lengths are lower bounds.
inline float RoundDown(double value) {
  const auto nearest = static_cast<float>(value);
  return nearest > value ? std::nextafter(nearest, -INFINITY) : nearest;
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_COLUMN_H_
