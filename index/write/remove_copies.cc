#include <vector>

#include "docsim/dedupe.h"
#include "docsim/searcher.h"
#include "docsim/status_macros.h"
#include "docsim/writer.h"

namespace docsim {

absl::StatusOr<std::vector<Copy>> RemoveCopies(Writer& writer, const DuplicateOptions& options,
                                               const Preference& keep, const Work& work) {
  ASSIGN_OR_RETURN(const Searcher base, writer.Base());
  ASSIGN_OR_RETURN(std::vector<Copy> copies, ListCopies(base, options, keep, work));
  for (const Copy& copy : copies) RETURN_IF_ERROR(writer.Remove(copy.id));
  return copies;
}

}  // namespace docsim
