#ifndef DOCSIM_SERVICE_REPLIES_H_
#define DOCSIM_SERVICE_REPLIES_H_

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "docsim/browse.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/truth.h"
#include "docsim/writer.h"
#include "service/json_line.h"

namespace docsim::service {

// "score" or "distance".
std::string_view ScoreName(Measure measure);

// Adds "hits": [...].
void AppendHits(std::span<const Hit> hits, const SearchOptions& options, JsonLine& json);

void AppendCopies(std::string_view key, std::span<const Copy> copies, JsonLine& json);

// Adds a member for each reason.
void AppendReasons(const Reasons& reasons, JsonLine& json);

// Adds a member for each setting, with a value that its option takes.
void AppendSettings(const Settings& settings, JsonLine& json);

// Adds "label", "confidence" and "hits".
void AppendVote(const Classification& vote, const SearchOptions& options, JsonLine& json);

// The names and fields of documents, flat, as "documents": [...].
void AppendDocuments(std::span<const Hit> documents, JsonLine& json);

// Adds "id" and "terms".
void AppendVector(std::string_view id, std::span<const WeightedTerm> terms, JsonLine& json);

// Unless `census` is of the whole index, the figures that only the whole has are null.
void AppendStats(const Stats& stats, const Census& census, bool is_whole, JsonLine& json);

// The counts of an add. `bad` records were skipped too.
JsonLine& AppendSummary(const CommitSummary& summary, uint64_t bad, JsonLine& json);

// The figures, and how the hits were sought.
void AppendEvaluation(const Evaluation& evaluation, const SearchOptions& options, Preset preset,
                      JsonLine& json);
void AppendRetrieval(const Retrieval& figures, const SearchOptions& options, Preset preset,
                     JsonLine& json);

// The weighting that `options` come to; nullopt under a measure that takes none.
std::optional<std::string_view> WeightingName(const SearchOptions& options, Preset preset);

std::string IsoTime(int64_t seconds);  // "2025-01-31T09:30:00Z"

}  // namespace docsim::service

#endif  // DOCSIM_SERVICE_REPLIES_H_
