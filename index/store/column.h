#ifndef DOCSIM_INDEX_STORE_COLUMN_H_
#define DOCSIM_INDEX_STORE_COLUMN_H_

#include <bit>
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

template <typename Vector>
void AppendBytes(std::string_view bytes, Vector& values) {
  const size_t count = bytes.size() / sizeof(values[0]);
  values.resize(values.size() + count);
  if (count > 0)
    std::memcpy(&values[values.size() - count], bytes.data(), count * sizeof(values[0]));
}

template <typename T>
std::vector<T> FromBytes(std::string_view bytes) {
  std::vector<T> values;
  AppendBytes(bytes, values);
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
  // Neighbouring floats have neighbouring bits; a negative one grows as they do.
  const int32_t step = nearest > value ? (std::signbit(nearest) ? 1 : -1) : 0;
  return std::bit_cast<float>(std::bit_cast<int32_t>(nearest) + step);
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_COLUMN_H_
