#ifndef DOCSIM_INDEX_TEXT_SETTINGS_H_
#define DOCSIM_INDEX_TEXT_SETTINGS_H_

#include "absl/status/status.h"
#include "docsim/message.h"
#include "docsim/settings.h"

namespace docsim {

// InvalidArgument for a setting that is out of range, or that another would void.
absl::Status ValidateSettings(const Settings& settings);

// As the options that would choose them.
Message Describe(const Settings& settings);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_SETTINGS_H_
