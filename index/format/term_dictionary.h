#ifndef DOCSIM_INDEX_FORMAT_TERM_DICTIONARY_H_
#define DOCSIM_INDEX_FORMAT_TERM_DICTIONARY_H_

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/ids.h"
#include "index/format/string_page.h"
#include "storage/database.h"
#include "storage/table_writer.h"

namespace docsim {

// Spellings and frequencies are paged alike: term t has place t % kTermsPerPage in page PageOf(t).
inline constexpr uint32_t kTermsPerPage = 256;
constexpr uint32_t PageOf(TermId term) { return term / kTermsPerPage; }

absl::StatusOr<std::optional<TermId>> FindTerm(const storage::Database& database,
                                               std::string_view term);
// Without an id, deletes the term.
absl::Status PutTerm(std::string_view term, std::optional<TermId> id, storage::TableWriter& table);
// Ordered as UTF-8 bytes. Stops at the first error of `visit`.
absl::Status ForEachTerm(const storage::Database& database,
                         absl::FunctionRef<absl::Status(std::string_view term, TermId id)> visit);

// The encoders below give nullopt for a page that holds nothing, so that retired ids cost nothing.

// Absent for a term that no document holds; it may end before the page does.
absl::StatusOr<Strings> LoadSpellings(const storage::Database& database, uint32_t page);
std::optional<std::string> EncodeSpellings(const Strings& spellings);

using Frequencies = std::array<uint32_t, kTermsPerPage>;

// `key` is a FrequencyKey or a ReferenceKey. A page that is not there is all zeros.
absl::StatusOr<Frequencies> LoadFrequencies(const storage::Database& database,
                                            std::string_view key);
std::optional<std::string> EncodeFrequencies(const Frequencies& frequencies);
// By term id.
absl::StatusOr<std::vector<uint32_t>> LoadAllFrequencies(const storage::Database& database);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FORMAT_TERM_DICTIONARY_H_
