// The SIMD scan must give the words that the general rules give.

#include <cstdlib>

#include "base/utf8.h"
#include "index/text/splitter.h"
#include "tests/text/terms.h"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using docsim::WordRules;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const WordRules rules :
       {WordRules::kUnicode, WordRules::kStandard, WordRules::kSklearn, WordRules::kBow}) {
    docsim::Splitter splitter(rules);
    const docsim::Strings scanned = Copy(splitter.Split(text));
    if (docsim::IsUtf8(text) && scanned != Copy(splitter.SplitWithoutScan(text))) std::abort();
  }
  return 0;
}
