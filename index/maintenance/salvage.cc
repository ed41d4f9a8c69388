#include <algorithm>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "base/hash.h"
#include "base/hash_table.h"
#include "base/ids.h"
#include "docsim/document.h"
#include "docsim/maintenance.h"
#include "docsim/message.h"
#include "docsim/settings.h"
#include "docsim/status_macros.h"
#include "index/format/locations.h"
#include "index/maintenance/segment_remains.h"
#include "index/maintenance/survey.h"
#include "index/text/settings.h"
#include "storage/errors.h"

namespace docsim {
namespace {

using VisitDocument = std::function<absl::Status(const Document&)>;

std::string Counted(uint64_t documents) {
  return absl::StrCat(documents, documents == 1 ? " document" : " documents");
}

class Salvager {
 public:
  explicit Salvager(Survey survey) : survey_(std::move(survey)) {}

  absl::StatusOr<SalvageReport> Run(const VisitDocument& visit) {
    if (std::ranges::any_of(survey_.segments, [&](const auto& one) { return IsInDoubt(one); })) {
      FindRemovals();
    }
    for (const Survey::Segment& segment : survey_.segments) RETURN_IF_ERROR(Save(segment, visit));
    Conclude();
    return std::move(report_);
  }

 private:
  // Removals that its entry counts, and that nothing has shown so far.
  static uint64_t UnknownRemovals(const Survey::Segment& segment) {
    const uint64_t counted = segment.entry ? segment.entry->removed() : 0;
    return counted - std::min<uint64_t>(counted, segment.removed.Count());
  }

  bool IsInDoubt(const Survey::Segment& segment) const {
    return !survey_.is_last || UnknownRemovals(segment) > 0;
  }

  // A document was removed if the commit has its id elsewhere or nowhere, or if one with that id
  // was written later. What seems unfinished does not take the place of anything else.
  void FindRemovals() {
    std::vector<Survey::Segment*> newest_first;
    for (Survey::Segment& segment : survey_.segments) {
      if (segment.table) newest_first.push_back(&segment);
    }
    std::ranges::sort(newest_first, std::greater(), [](const Survey::Segment* segment) {
      return std::pair(!segment->seems_unfinished, segment->order);
    });
    HashSet<absl::uint128> later;
    for (Survey::Segment* segment : newest_first) {
      SegmentRemains remains(*segment->table, segment->id);
      const bool may_ask = survey_.database && UnknownRemovals(*segment) > 0;
      const bool in_doubt = IsInDoubt(*segment);
      for (uint32_t left = remains.size(); left > 0; --left) {
        const DocNumber number = ToDocNumber(left - 1);
        const std::optional<std::string> id = remains.Id(number);
        if (!id) continue;
        const bool is_newest = later.insert(Hash128(*id)).second;
        const Location location{segment->id, number};
        if (in_doubt && (!is_newest || (may_ask && IsElsewhere(*id, location)))) {
          segment->removed.Insert(number);
        }
      }
    }
  }

  bool IsElsewhere(std::string_view id, Location location) const {
    const auto found = FindDocument(*survey_.database, HashId(*survey_.commit, id));
    return found.ok() && *found != location;
  }

  absl::Status Save(const Survey::Segment& segment, const VisitDocument& visit) {
    if (!segment.table) {
      // A later commit may have merged it into a table that is there.
      (survey_.is_last ? lost_ : perhaps_lost_) += segment.entry->size() - segment.entry->removed();
      return absl::OkStatus();
    }
    doubtful_ += UnknownRemovals(segment);
    SegmentRemains remains(*segment.table, segment.id);
    const uint32_t size = segment.entry ? segment.entry->size() : remains.size();
    for (const DocNumber number : DocNumbers(size)) {
      if (segment.removed.Has(number)) continue;
      if (const std::optional<Document> document = remains.Read(number)) {
        RETURN_IF_ERROR(visit(*document));
        ++report_.documents;
        unfinished_ += segment.seems_unfinished ? 1 : 0;
        continue;
      }
      ++lost_;
      if (std::optional<std::string> id = remains.Id(number)) report_.lost_ids.push_back(*id);
    }
    return absl::OkStatus();
  }

  void Conclude() {
    std::vector<Message>& notes = report_.notes;
    if (lost_ > 0) notes.emplace_back(Counted(lost_), " could not be read");
    if (doubtful_ > 0) {
      notes.emplace_back("cannot tell which documents were removed: up to ", doubtful_,
                         " of those saved may have been");
    }
    if (!survey_.is_last) {
      notes.emplace_back(
          "the last commit cannot be read, or told from an earlier one, so documents that it "
          "removed, or that an add never committed, may be among those saved, and some that it "
          "added may be missing");
    }
    if (unfinished_ > 0) {
      notes.emplace_back("of those saved, the last ", Counted(unfinished_),
                         " came from an add that seems never to have finished");
    }
    if (perhaps_lost_ > 0) {
      notes.emplace_back("the tables that held ", Counted(perhaps_lost_),
                         " before that commit are gone; it may have merged them");
    }
    report_.is_whole = notes.empty();
    if (const absl::Status failure = survey_.folder->read_failure(); !failure.ok()) {
      notes.emplace_back("a read failed, which need not mean damage: ", failure.message());
    } else if (!survey_.damage.ok()) {
      notes.emplace_back("the index is damaged: ", storage::DamageOf(survey_.damage));
    }
    if (survey_.settings && *survey_.settings != Settings()) {
      const StopWords& own = survey_.settings->stop_words;
      notes.emplace_back(survey_.settings->edition == Edition::kFirst
                             ? "for results close to those under the rules of docsim 1.0"
                             : "for the same results",
                         ", make the new index with ", Describe(*survey_.settings),
                         own.kind == StopWords::Kind::kCustom
                             ? ". The stop words are:  " + absl::StrJoin(own.words, " ")
                             : "");
    }
  }

  Survey survey_;
  SalvageReport report_;
  uint64_t lost_ = 0;
  uint64_t perhaps_lost_ = 0;
  uint64_t doubtful_ = 0;
  uint64_t unfinished_ = 0;
};

}  // namespace

absl::StatusOr<SalvageReport> Salvage(const std::filesystem::path& index,
                                      const VisitDocument& visit) {
  ASSIGN_OR_RETURN(Survey survey, Survey::Of(index));
  return Salvager(std::move(survey)).Run(visit);
}

}  // namespace docsim
