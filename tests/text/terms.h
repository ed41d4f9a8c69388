#ifndef DOCSIM_TESTS_TEXT_TERMS_H_
#define DOCSIM_TESTS_TEXT_TERMS_H_

#include <string>
#include <vector>

#include "index/text/analyzer.h"

namespace docsim {

using Strings = std::vector<std::string>;

inline Strings Copy(const Words& words) {
  Strings copies;
  for (size_t i = 0; i < words.size(); ++i) copies.emplace_back(words[i]);
  return copies;
}

}  // namespace docsim

#endif  // DOCSIM_TESTS_TEXT_TERMS_H_
