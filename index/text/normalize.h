#ifndef DOCSIM_INDEX_TEXT_NORMALIZE_H_
#define DOCSIM_INDEX_TEXT_NORMALIZE_H_

#include <unicode/normalizer2.h>

#include <string>
#include <string_view>

namespace docsim {

// Appends what `normalizer` makes of `text`, in linear time. ICU alone orders a run of combining
// marks by insertion, which is quadratic. Throws std::bad_alloc.
void AppendNormalized(const icu::Normalizer2& normalizer, std::string_view text, std::string& out);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_NORMALIZE_H_
