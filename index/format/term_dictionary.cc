#include "index/format/term_dictionary.h"

#include <algorithm>
#include <utility>

#include "docsim/status_macros.h"
#include "index/format/keys.h"
#include "proto/index.pb.h"
#include "storage/errors.h"

namespace docsim {
namespace {

absl::StatusOr<TermId> IdIn(const proto::Term& stored, const storage::Database& database) {
  if (stored.id() < database.commit().next_term()) return TermId{stored.id()};
  return storage::Damaged("a term's id is too high");
}

}  // namespace

absl::StatusOr<std::optional<TermId>> FindTerm(const storage::Database& database,
                                               std::string_view term) {
  proto::Term stored;
  ASSIGN_OR_RETURN(const bool found, database.Find(TermKey(term), stored));
  if (!found) return std::nullopt;
  return IdIn(stored, database);
}

absl::Status PutTerm(std::string_view term, std::optional<TermId> id, storage::TableWriter& table) {
  thread_local std::string key;  // there may be millions in a row
  key = TermKey(term, std::move(key));
  if (!id) return table.Delete(key);
  proto::Term stored;
  stored.set_id(*id);
  return table.Put(key, stored);
}

absl::Status ForEachTerm(const storage::Database& database,
                         absl::FunctionRef<absl::Status(std::string_view, TermId)> visit) {
  proto::Term stored;
  return database.Scan(kTermPrefix, stored, [&](std::string_view term) -> absl::Status {
    ASSIGN_OR_RETURN(const TermId id, IdIn(stored, database));
    return visit(term, id);
  });
}

absl::StatusOr<Strings> LoadSpellings(const storage::Database& database, uint32_t page) {
  proto::StringPage stored;
  RETURN_IF_ERROR(database.Find(SpellingKey(page), stored).status());
  return Strings::Decode(std::move(stored));
}

std::optional<std::string> EncodeSpellings(const Strings& spellings) {
  if (spellings.size() == 0) return std::nullopt;
  return spellings.Encode(Strings::Packing::kPlain).SerializeAsString();
}

absl::StatusOr<Frequencies> LoadFrequencies(const storage::Database& database,
                                            std::string_view key) {
  proto::FrequencyPage stored;
  stored.mutable_frequencies()->Reserve(kTermsPerPage);
  RETURN_IF_ERROR(database.Find(key, stored).status());
  Frequencies frequencies{};
  std::copy_n(stored.frequencies().begin(),
              std::min<size_t>(stored.frequencies_size(), kTermsPerPage), frequencies.begin());
  return frequencies;
}

//   | df of the page's first term | of its second | ...      without the zeros at the end
std::optional<std::string> EncodeFrequencies(const Frequencies& frequencies) {
  auto end = frequencies.end();
  while (end != frequencies.begin() && end[-1] == 0) --end;
  if (end == frequencies.begin()) return std::nullopt;
  proto::FrequencyPage page;
  page.mutable_frequencies()->Add(frequencies.begin(), end);
  return page.SerializeAsString();
}

absl::StatusOr<std::vector<uint32_t>> LoadAllFrequencies(const storage::Database& database) {
  std::vector<uint32_t> all;
  for (uint32_t page = 0; all.size() < database.commit().next_term(); ++page) {
    ASSIGN_OR_RETURN(const Frequencies some, LoadFrequencies(database, FrequencyKey(page)));
    all.append_range(some);
  }
  return all;
}

}  // namespace docsim
