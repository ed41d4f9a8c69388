#ifndef DOCSIM_INDEX_STORE_STATE_H_
#define DOCSIM_INDEX_STORE_STATE_H_

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/settings.h"
#include "index/store/string_page.h"
#include "index/store/types.h"
#include "storage/database.h"

// Reads the keys that commits overwrite. index/write has the writer of each.

namespace docsim {

inline constexpr uint32_t kTermsPerPage = 256;
inline constexpr uint32_t kLengthsPerPage = 1024;

// The weightings whose lengths depend on IDF. A position here is the `kind` of storage::LengthKey.
inline constexpr std::array kIdfWeightings = {Weighting::kLogTfidf, Weighting::kTfidf};

using Frequencies = std::array<uint32_t, kTermsPerPage>;

struct Location {
  SegmentId segment;
  DocNumber number;

  bool operator==(const Location&) const = default;
};

// Seeded by the index's random identity, so that colliding ids cannot be prepared.
storage::IdHash HashId(const proto::Commit& commit, std::string_view id);

// Of the case-folded title; 0 for none.
uint32_t HashTitle(std::optional<std::string_view> title);

absl::StatusOr<std::optional<Location>> FindDocument(const storage::Database& database,
                                                     storage::IdHash id);
absl::Status NoSuchDocument(std::string_view id);

absl::StatusOr<std::optional<TermId>> FindTerm(const storage::Database& database,
                                               std::string_view term);

// `key` is a FrequencyKey or a ReferenceKey. A page that was never written is all zeros.
absl::StatusOr<Frequencies> LoadFrequencies(const storage::Database& database,
                                            std::string_view key);

// By term id.
absl::StatusOr<std::vector<uint32_t>> LoadAllFrequencies(const storage::Database& database);

// Ordered as UTF-8 bytes.
absl::Status ForEachTerm(const storage::Database& database,
                         absl::FunctionRef<void(std::string_view term, TermId id)> visit);

// Absent for a term that no document holds; it may end before the page does.
absl::StatusOr<Strings> LoadSpellings(const storage::Database& database, uint32_t page);

absl::StatusOr<DocSet> LoadRemoved(const storage::Database& database,
                                   const proto::Commit::Segment& segment);

// One page of squared lengths, or those of the whole segment.
absl::StatusOr<std::vector<float>> LoadSquares(const storage::Database& database, SegmentId segment,
                                               uint8_t kind, uint32_t page);
absl::StatusOr<std::vector<float>> LoadSquares(const storage::Database& database,
                                               const proto::Commit::Segment& segment, uint8_t kind);

proto::Settings EncodeSettings(const Settings& settings);
absl::StatusOr<Settings> DecodeSettings(const proto::Settings& stored);
absl::StatusOr<Settings> LoadSettings(const storage::Database& database);

}  // namespace docsim

#endif  // DOCSIM_INDEX_STORE_STATE_H_
