#include "index/maintenance/survey.h"

#include <algorithm>
#include <charconv>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "docsim/status_macros.h"
#include "index/format/segment_state.h"
#include "index/format/stored_settings.h"
#include "storage/errors.h"
#include "storage/index_folder.h"
#include "storage/key_space.h"
#include "storage/table_scan.h"

// A later table has a higher number. That holds for merged tables of the state too, since a merge
// always takes in the newest. Each of them ends with its commit.

namespace docsim {
namespace {

constexpr int kAttempts = 100;

struct Table {
  std::shared_ptr<const storage::File> file;  // null if it does not open
  std::optional<SegmentId> segment;           // unset for the state, or if nothing can be read
};

absl::StatusOr<std::vector<Table>> OpenTables(const storage::Folder& folder) {
  const auto names = storage::ListTables(folder, storage::kDatabaseName);
  if (absl::IsNotFound(names.status())) return std::vector<Table>();
  RETURN_IF_ERROR(names.status());
  std::vector<Table> tables;
  for (const std::string& name : *names) {
    absl::StatusOr<storage::File> file = folder.OpenToRead(name);
    Table& table = tables.emplace_back();
    if (file.ok()) table.file = std::make_shared<const storage::File>(*std::move(file));
  }
  for (Table& table : tables) {
    if (!table.file) continue;
    storage::ScanTable(*table.file, [&](std::string_view key, std::string_view,
                                        storage::ValueExtent) {
      if (const auto page = storage::ParseSegmentKey(key)) table.segment = page->segment;
      return false;
    }).IgnoreError();
  }
  return tables;
}

bool Parse(std::string_view value, storage::ProtoMessage& message) {
  return message.ParseFromArray(value.data(), static_cast<int>(value.size()));
}

// The state, from its tables alone.
struct Carving {
  void Read(const storage::File& table, size_t order) {
    storage::ScanTable(table, [&](std::string_view key, std::string_view value,
                                  storage::ValueExtent) {
      proto::Column bits;
      if (const auto segment = ParseRemovedKey(key); segment && Parse(value, bits)) {
        removed[*segment].InsertAll(DecodeRemoved(bits));
      }
      if (proto::Settings found; key == kSettingsKey && Parse(value, found)) settings = found;
      if (key != storage::kCommitKey) return true;
      if (proto::Commit found;
          Parse(value, found) && (!commit || found.generation() >= commit->generation())) {
        commit = std::move(found);
        later_from = order + 1;
      }
      return false;
    }).IgnoreError();
  }

  std::optional<proto::Commit> commit;
  size_t later_from = 0;              // the first table after that commit's
  size_t unfinished_from = SIZE_MAX;  // the first table that no commit seems to have followed
  std::map<SegmentId, DocSet> removed;
  std::optional<proto::Settings> settings;
};

bool HasManifest(const storage::Folder& folder) {
  const auto names = folder.List(storage::kDatabaseName).value_or(std::vector<std::string>());
  return std::ranges::contains(names, "CURRENT") &&
         std::ranges::any_of(names, [](const auto& name) { return name.starts_with("MANIFEST-"); });
}

// Each writer numbers its MANIFEST before its tables, so the last writer's tables may then be lost.
bool ManifestIsNewerThanTables(const storage::Folder& folder) {
  const auto tables = storage::ListTables(folder, storage::kDatabaseName);
  if (!tables.ok() || tables->empty()) return false;
  const auto number_in = [](std::string_view text) {
    uint64_t number = 0;
    std::from_chars(std::ranges::find_if(text, absl::ascii_isdigit), text.end(), number);
    return number;
  };
  // Either of CURRENT and the MANIFEST that it names may be lost.
  std::vector<std::string> names =
      folder.List(storage::kDatabaseName).value_or(std::vector<std::string>());
  if (const auto current = folder.OpenToRead(std::string(storage::kDatabaseName) + "/CURRENT");
      current.ok()) {
    std::string& name = names.emplace_back(64, '\0');
    name.resize(current->Read(0, name.size(), name.data()).value_or(0));
  }
  return std::ranges::any_of(names, [&](const std::string& name) {
    return name.starts_with("MANIFEST-") && number_in(name) > number_in(tables->back());
  });
}

// Fills in the commit of an index that does not open.
absl::StatusOr<Carving> Carve(const std::shared_ptr<storage::Folder>& folder,
                              const absl::StatusOr<proto::Head>& head,
                              std::span<const Table> tables, Survey& survey) {
  Carving carving;
  size_t after_state = 0;
  for (size_t order = 0; order < tables.size(); ++order) {
    if (tables[order].segment) continue;
    if (tables[order].file) carving.Read(*tables[order].file, order);
    after_state = order + 1;
  }
  // If the head or a MANIFEST is there, it may name a commit whose table is gone.
  const bool is_unrecorded = !head.ok() && !HasManifest(*folder);
  if (after_state > carving.later_from || is_unrecorded) carving.unfinished_from = after_state;
  survey.commit = carving.commit;
  if (!survey.commit) return carving;
  RETURN_IF_ERROR(storage::CheckFormat(survey.commit->format(), folder->path()));
  std::string fingerprint;
  auto pinned = storage::Database::OpenPinned(folder, storage::kDatabaseName, fingerprint);
  if (pinned.ok() && (*pinned)->commit().id() == survey.commit->id()) {
    survey.database = *std::move(pinned);
  }
  // Without a head, the MANIFEST must agree; without that too, nothing may have come later.
  survey.is_last = head.ok()
                       ? storage::IsCurrent(*survey.commit, *head)
                       : survey.database || (is_unrecorded && carving.later_from == tables.size() &&
                                             !ManifestIsNewerThanTables(*folder));
  return carving;
}

void ListSegments(std::span<const Table> tables, Carving carving, Survey& survey) {
  const proto::Commit commit = survey.commit.value_or(proto::Commit());
  for (const auto& entry : commit.segments()) {
    survey.segments.push_back({IdOf(entry), entry});
  }
  for (size_t order = 0; order < tables.size(); ++order) {
    if (!tables[order].segment) continue;
    auto segment = std::ranges::find(survey.segments, *tables[order].segment, &Survey::Segment::id);
    if (segment == survey.segments.end()) {
      // It was staged and never committed, or merged and not yet deleted.
      if (survey.is_last || order < carving.later_from) continue;
      segment = survey.segments.insert(segment, {*tables[order].segment});
      segment->seems_unfinished = order >= carving.unfinished_from;
    }
    segment->table = tables[order].file;
    segment->order = order;
  }
  for (Survey::Segment& segment : survey.segments) {
    segment.removed = std::move(carving.removed[segment.id]);
    if (!survey.database || !segment.entry) continue;
    segment.removed.InsertAll(LoadRemoved(*survey.database, *segment.entry).value_or(DocSet()));
  }
}

absl::StatusOr<Survey> SurveyOnce(const std::shared_ptr<storage::Folder>& folder,
                                  const absl::StatusOr<proto::Head>& head) {
  const auto snapshot = storage::Database::OpenSnapshot(folder);
  Survey survey{folder, snapshot.status()};
  if (!snapshot.ok() && !absl::IsDataLoss(survey.damage) && !absl::IsInternal(survey.damage)) {
    return survey.damage;
  }
  ASSIGN_OR_RETURN(const std::vector<Table> tables, OpenTables(*folder));
  Carving carving;
  if (snapshot.ok()) {
    survey.database = *snapshot;
    survey.commit = survey.database->commit();
    survey.is_last = true;
    if (!survey.database->Get(kSettingsKey, carving.settings.emplace()).ok()) {
      carving.settings.reset();
    }
  } else {
    ASSIGN_OR_RETURN(carving, Carve(folder, head, tables, survey));
  }
  if (carving.settings) {
    if (auto settings = DecodeSettings(*carving.settings); settings.ok())
      survey.settings = *settings;
  }
  ListSegments(tables, std::move(carving), survey);
  // Nothing shows that it is an index, or that anything is wrong with it.
  if (survey.segments.empty() && !survey.commit && absl::IsInternal(survey.damage)) {
    return survey.damage;
  }
  return survey;
}

}  // namespace

absl::StatusOr<Survey> Survey::Of(const storage::Place& place) {
  const auto bytes_of = [](const absl::StatusOr<proto::Head>& head) {
    return head.ok() ? head->SerializeAsString() : "";
  };
  // A writer deletes a segment only after it has changed the head.
  for (int attempt = 0; attempt < kAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const auto folder, storage::OpenIndexFolder(place));
    const absl::StatusOr<proto::Head> head = storage::ReadHead(*folder);
    ASSIGN_OR_RETURN(Survey survey, SurveyOnce(folder, head));
    const bool has_tables = std::ranges::all_of(
        survey.segments, [](const Segment& segment) { return segment.table != nullptr; });
    if ((survey.damage.ok() && has_tables) ||
        bytes_of(storage::ReadHead(*folder)) == bytes_of(head)) {
      return survey;
    }
  }
  return storage::KeepsChanging();
}

}  // namespace docsim
