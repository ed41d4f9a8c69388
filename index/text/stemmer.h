#ifndef DOCSIM_INDEX_TEXT_STEMMER_H_
#define DOCSIM_INDEX_TEXT_STEMMER_H_

#include <memory>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace docsim {

// Snowball, in a build that has it.
class Stemmer {
 public:
  virtual ~Stemmer() = default;

  // Null for no language. InvalidArgument for an unknown one; Unimplemented in a build without.
  static absl::StatusOr<std::unique_ptr<Stemmer>> Open(const std::string& language);

  // Names the library that the build found.
  static std::string_view Build();

  // The result lasts until the next call.
  virtual std::string_view Stem(std::string_view word) = 0;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_STEMMER_H_
