#ifndef DOCSIM_INDEX_FORMAT_COLUMN_H_
#define DOCSIM_INDEX_FORMAT_COLUMN_H_

#include <bit>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "proto/index.pb.h"

namespace docsim {

static_assert(std::endian::native == std::endian::little, "stored arrays are read in place");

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

//   | value of document 0 | value of document 1 | ...      each sizeof(T) bytes, little-endian
template <typename T>
proto::Column EncodeColumn(std::span<const T> values) {
  proto::Column column;
  column.mutable_values()->assign(AsBytes(values));
  return column;
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_COLUMN_H_
