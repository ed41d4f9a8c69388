#ifndef DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_
#define DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_

#include "absl/status/status.h"
#include "docsim/document.h"
#include "docsim/settings.h"

namespace docsim {

// InvalidArgument unless the document is as docsim/document.h requires. Minifies JSON fields.
absl::Status Validate(Document& document);

// `stored` with the title, label and fields that `given` has.
Document Updated(Document stored, const Document& given);

// FailedPrecondition if the request names a setting that the index has otherwise.
absl::Status CheckSettings(const SettingsRequest& request, const Settings& stored);

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_DOCUMENT_RULES_H_
