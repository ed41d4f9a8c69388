#ifndef DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_
#define DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_

#include "absl/status/status.h"
#include "docsim/document.h"
#include "docsim/settings.h"

namespace docsim {

// InvalidArgument unless the document is as docsim/document.h requires. Minifies JSON fields.
absl::Status Validate(Document& document);

// What becomes of `stored` when `given` comes with the same id and text, and is not to replace it.
// The text stays `stored`'s. AlreadyExists as Document::assigned_without_id says.
absl::StatusOr<Document> Merged(Document stored, const Document& given);

// As the flags that would choose them.
std::string Describe(const Settings& settings);

// FailedPrecondition if the request names a setting that the index has otherwise.
absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_
