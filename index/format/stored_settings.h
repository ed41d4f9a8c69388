#ifndef DOCSIM_INDEX_FORMAT_STORED_SETTINGS_H_
#define DOCSIM_INDEX_FORMAT_STORED_SETTINGS_H_

#include <string>

#include "absl/status/statusor.h"
#include "docsim/settings.h"
#include "proto/index.pb.h"
#include "storage/database.h"

namespace docsim {

proto::Settings EncodeSettings(const Settings& settings);
absl::StatusOr<Settings> DecodeSettings(const proto::Settings& stored);
// Also gives the AnalysisVersion under which the stored terms were made.
absl::StatusOr<Settings> LoadSettings(const storage::Database& database,
                                      std::string* analysis_version = nullptr);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_STORED_SETTINGS_H_
