#ifndef DOCSIM_INDEX_BASE_UTF8_H_
#define DOCSIM_INDEX_BASE_UTF8_H_

#include <string_view>

namespace docsim {

bool IsUtf8(std::string_view text);

}  // namespace docsim

#endif  // DOCSIM_INDEX_BASE_UTF8_H_
