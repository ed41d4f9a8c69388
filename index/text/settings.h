#ifndef DOCSIM_INDEX_TEXT_SETTINGS_H_
#define DOCSIM_INDEX_TEXT_SETTINGS_H_

#include "docsim/message.h"
#include "docsim/settings.h"

namespace docsim {

// As the options that would choose them.
Message Describe(const Settings& settings);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_SETTINGS_H_
