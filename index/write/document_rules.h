#ifndef DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_
#define DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_

#include "absl/status/statusor.h"
#include "docsim/document.h"

namespace docsim {

// InvalidArgument unless the document is as docsim/document.h requires. Minifies JSON fields.
absl::Status Validate(Document& document);

// What becomes of `stored` when `given` comes with the same id and text, and is not to replace it.
// The text stays `stored`'s. AlreadyExists as Document::assigned_without_id says.
absl::StatusOr<Document> Merged(Document stored, const Document& given);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_
