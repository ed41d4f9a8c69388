#ifndef DOCSIM_TESTS_SUPPORT_STEMMING_H_
#define DOCSIM_TESTS_SUPPORT_STEMMING_H_

#include <gtest/gtest.h>

#include "index/text/stemmer.h"

#define SKIP_WITHOUT_STEMMER() \
  if (::docsim::Stemmer::Build().empty()) GTEST_SKIP() << "this build has no stemmer"

#endif  // DOCSIM_TESTS_SUPPORT_STEMMING_H_
