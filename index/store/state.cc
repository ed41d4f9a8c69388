#include "index/store/state.h"

#include <xxhash.h>

#include <algorithm>

#include "absl/strings/str_format.h"
#include "docsim/status_macros.h"
#include "index/store/column.h"
#include "index/text/analyzer.h"
#include "index/text/hash.h"

namespace docsim {

storage::IdHash HashId(const proto::Commit& commit, std::string_view id) {
  const absl::uint128 hash = Hash128(id, commit.identity());
  return {absl::Uint128High64(hash), absl::Uint128Low64(hash)};
}

uint32_t HashTitle(std::optional<std::string_view> title) {
  if (!title) return 0;
  const std::string folded = FoldCase(*title);
  return static_cast<uint32_t>(XXH3_64bits(folded.data(), folded.size())) | 1;
}

absl::StatusOr<std::optional<Location>> FindDocument(const storage::Database& database,
                                                     storage::IdHash id) {
  proto::Location stored;
  ASSIGN_OR_RETURN(const bool found, database.Find(storage::IdKey(id), stored));
  if (!found) return std::nullopt;
  return Location{SegmentId{stored.segment()}, static_cast<DocNumber>(stored.number())};
}

absl::Status NoSuchDocument(std::string_view id) {
  return absl::NotFoundError(
      absl::StrFormat("no document has the id \"%s\". Ids are matched exactly", id));
}

absl::StatusOr<std::optional<TermId>> FindTerm(const storage::Database& database,
                                               std::string_view term) {
  proto::Term stored;
  ASSIGN_OR_RETURN(const bool found, database.Find(storage::TermKey(term), stored));
  return found ? std::optional(stored.id()) : std::nullopt;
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

absl::StatusOr<std::vector<uint32_t>> LoadAllFrequencies(const storage::Database& database) {
  std::vector<uint32_t> all;
  for (uint32_t page = 0; all.size() < database.commit().next_term(); ++page) {
    ASSIGN_OR_RETURN(const Frequencies some,
                     LoadFrequencies(database, storage::FrequencyKey(page)));
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

absl::Status ForEachTerm(const storage::Database& database,
                         absl::FunctionRef<void(std::string_view, TermId)> visit) {
  proto::Term stored;
  return database.Scan(storage::kTermPrefix, stored, [&](std::string_view term) {
    if (stored.id() >= database.commit().next_term())
      return storage::Damaged("a term's id is too high");
    visit(term, stored.id());
    return absl::OkStatus();
  });
}

absl::StatusOr<Strings> LoadSpellings(const storage::Database& database, uint32_t page) {
  proto::StringPage stored;
  RETURN_IF_ERROR(database.Find(storage::SpellingKey(page), stored).status());
  return Strings::Decode(std::move(stored));
}

absl::StatusOr<DocSet> LoadRemoved(const storage::Database& database,
                                   const proto::Commit::Segment& segment) {
  if (segment.removed() == 0) return DocSet();
  proto::Column stored;
  RETURN_IF_ERROR(database.Get(storage::RemovedKey(SegmentId{segment.id()}), stored));
  return DocSet(FromBytes<uint64_t>(stored.values()));
}

absl::StatusOr<std::vector<float>> LoadSquares(const storage::Database& database, SegmentId segment,
                                               uint8_t kind, uint32_t page) {
  proto::Column stored;
  RETURN_IF_ERROR(database.Get(storage::LengthKey(segment, kind, page), stored));
  return FromBytes<float>(stored.values());
}

absl::StatusOr<std::vector<float>> LoadSquares(const storage::Database& database,
                                               const proto::Commit::Segment& segment,
                                               uint8_t kind) {
  std::string prefix = storage::LengthKey(SegmentId{segment.id()}, kind, 0);
  prefix.resize(prefix.size() - sizeof(uint32_t));
  std::vector<float> squares;
  squares.reserve(segment.size() + kLengthsPerPage);  // a reader pads them
  proto::Column stored;
  RETURN_IF_ERROR(database.Scan(prefix, stored, [&](std::string_view) {
    AppendBytes(stored.values(), squares);
    return absl::OkStatus();
  }));
  if (squares.size() != segment.size()) return storage::Damaged("a segment's lengths are missing");
  return squares;
}

proto::Settings EncodeSettings(const Settings& settings) {
  proto::Settings stored;
  stored.set_preset(std::string(Name(settings.preset)));
  stored.set_stop_word_kind(static_cast<uint32_t>(settings.stop_words.kind));
  for (const std::string& word : settings.stop_words.words) stored.add_stop_words(word);
  stored.set_stem(settings.stem);
  stored.set_ngrams(settings.ngrams);
  stored.set_analysis_version(AnalysisVersion(settings));
  return stored;
}

absl::StatusOr<Settings> LoadSettings(const storage::Database& database) {
  proto::Settings stored;
  RETURN_IF_ERROR(database.Get(storage::kSettingsKey, stored));
  return DecodeSettings(stored);
}

absl::StatusOr<Settings> DecodeSettings(const proto::Settings& stored) {
  Settings settings;
  ASSIGN_OR_RETURN(settings.preset, ParsePreset(stored.preset()));
  settings.stop_words = {static_cast<StopWords::Kind>(stored.stop_word_kind()),
                         {stored.stop_words().begin(), stored.stop_words().end()}};
  settings.stem = stored.stem();
  settings.ngrams = static_cast<int>(stored.ngrams());
  return settings;
}

}  // namespace docsim
