#ifndef DOCSIM_SERVICE_REPLIES_H_
#define DOCSIM_SERVICE_REPLIES_H_

#include <span>
#include <string_view>

#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/settings.h"
#include "service/json_line.h"

namespace docsim::service {

// "score" or "distance".
std::string_view ScoreName(Measure measure);

// Adds "hits": [...].
void AppendHits(std::span<const Hit> hits, const SearchOptions& options, JsonLine& json);

// Adds a member for each reason.
void AppendReasons(const Reasons& reasons, JsonLine& json);

// Adds a member for each setting, with a value that its option takes.
void AppendSettings(const Settings& settings, JsonLine& json);

// Adds "label", "confidence" and "hits".
void AppendVote(const Classification& vote, const SearchOptions& options, JsonLine& json);

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_REPLIES_H_
