#include "index/snapshot/document_cache.h"

#include <algorithm>
#include <string_view>
#include <utility>

namespace docsim {

std::optional<Names> DocumentCache::NamesOf(DocNumber document) const {
  const uint32_t* record = Load(records_[document].names);
  if (record == nullptr) return std::nullopt;
  const char* bytes = reinterpret_cast<const char*>(record + Names::kStrings);
  const auto next = [&](uint32_t size) -> std::optional<std::string_view> {
    if (size == 0) return std::nullopt;
    return std::string_view(std::exchange(bytes, bytes + size - 1), size - 1);
  };
  return Names{next(record[0]).value_or(""), next(record[1]), next(record[2])};
}

void DocumentCache::Keep(const Vectors& page, uint32_t first) {
  uint32_t* out = arena_.New<uint32_t>(page.size() + 2 * page.terms.size());
  for (size_t i = 0; i < page.size(); ++i) {
    const uint32_t* const record = out;
    *out++ = page[i].size();
    std::ranges::copy(page[i].terms, reinterpret_cast<TermId*>(out));
    out += page[i].size();
    out = std::ranges::copy(page[i].counts, out).out;
    std::atomic_ref(records_[first + i].vector).store(record, std::memory_order_release);
  }
}

void DocumentCache::Keep(const Strings& names, uint32_t first) {
  // Bytes() counts a size for each string; a record may also need padding.
  const size_t documents = names.size() / Names::kStrings;
  uint32_t* record = arena_.New<uint32_t>(names.Bytes() / sizeof(uint32_t) + documents);
  for (size_t i = 0; i < documents; ++i) {
    char* const bytes = reinterpret_cast<char*>(record + Names::kStrings);
    size_t size = 0;
    for (size_t j = 0; j < Names::kStrings; ++j) {
      const std::optional<std::string_view> name = names[Names::kStrings * i + j];
      record[j] = name ? name->size() + 1 : 0;
      if (name) size += name->copy(bytes + size, name->size());
    }
    std::atomic_ref(records_[first + i].names).store(record, std::memory_order_release);
    record += Names::kStrings + (size + sizeof(uint32_t) - 1) / sizeof(uint32_t);
  }
}

}  // namespace docsim
