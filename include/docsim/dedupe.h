#ifndef DOCSIM_DEDUPE_H_
#define DOCSIM_DEDUPE_H_

#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/jobs.h"
#include "docsim/searcher.h"
#include "docsim/work.h"
#include "docsim/writer.h"

namespace docsim {

// Which of several copies is preferred. Ties go to the one that was added first, whatever has
// changed it since.
struct Preference {
  enum class Kind { kFirst, kLast, kLeast, kGreatest };

  Kind kind = Kind::kFirst;
  // For the last two. Its values are all numbers or all dates; an id, title or label may be text.
  // A document without a value comes last.
  std::string key;
  // Whether a document whose text has no terms always stays, whatever its title and fields.
  bool spares_textless = true;
};

// From "first", "last", "min:KEY" or "max:KEY".
absl::StatusOr<Preference> ParsePreference(std::string_view text);

// Walks the documents in order of preference, and lists each that reaches the score with one that
// stays.
absl::StatusOr<std::vector<Copy>> ListCopies(const Searcher& searcher,
                                             const DuplicateOptions& options,
                                             const Preference& keep = {}, const Work& work = {});

// Removes those of Writer::Base, without committing.
absl::StatusOr<std::vector<Copy>> RemoveCopies(Writer& writer, const DuplicateOptions& options,
                                               const Preference& keep = {}, const Work& work = {});

}  // namespace docsim

#endif  // DOCSIM_DEDUPE_H_
