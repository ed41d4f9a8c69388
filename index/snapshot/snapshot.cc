#include "index/snapshot/snapshot.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <functional>
#include <numeric>

#include "base/hash_table.h"
#include "docsim/status_macros.h"
#include "index/format/doc_set.h"
#include "index/format/key_uses.h"
#include "index/format/segment_state.h"
#include "index/format/stored_settings.h"
#include "index/format/term_dictionary.h"
#include "index/snapshot/planes.h"
#include "storage/errors.h"

namespace docsim {
namespace {

constexpr size_t kNormForms = 2;

}  // namespace

Snapshot::Snapshot(std::shared_ptr<const storage::Database> database)
    : database_(std::move(database)),
      idf_(*database_),
      norms_(commit().segments_size() * TermWeights::All().size() * kNormForms),
      spellings_(commit().next_term() / kTermsPerPage + 1) {}

absl::StatusOr<std::unique_ptr<const Snapshot>> Snapshot::Open(
    std::shared_ptr<const storage::Database> database, const SnapshotOptions& options,
    const Snapshot* previous) {
  std::unique_ptr<Snapshot> snapshot(new Snapshot(std::move(database)));
  HashMap<SegmentId, std::shared_ptr<SegmentCache>> kept;
  if (previous != nullptr && snapshot->SharesVocabulary(*previous)) {
    snapshot->inherited_ = previous->inherited_;
    for (uint32_t i = 0; i < previous->segments(); ++i)
      kept[IdOf(previous->entry(i))] = previous->caches_[i];
  } else {
    ASSIGN_OR_RETURN(Settings settings, LoadSettings(snapshot->database()));
    ASSIGN_OR_RETURN(const MemoryBudget budget, MemoryBudget::Of(options.open.memory));
    snapshot->inherited_.reset(new Inheritance{std::move(settings), budget,
                                               options.open.cache_bytes.value_or(budget.caches())});
  }
  for (const SegmentEntry& entry : snapshot->commit().segments()) {
    const auto& cache = kept[IdOf(entry)];
    snapshot->caches_.push_back(cache ? cache
                                      : std::make_shared<SegmentCache>(entry, options.with_planes));
  }
  snapshot->largest_first_.resize(snapshot->segments());
  std::iota(snapshot->largest_first_.begin(), snapshot->largest_first_.end(), 0);
  std::ranges::stable_sort(snapshot->largest_first_, std::greater(),
                           [&](uint32_t segment) { return snapshot->entry(segment).size(); });
  return snapshot;
}

double Snapshot::MeanTerms() const {
  double postings = 0;
  double documents = 0;
  for (const SegmentEntry& segment : commit().segments()) {
    postings += static_cast<double>(segment.postings());
    documents += segment.size();
  }
  return postings / std::max(documents, 1.0);
}

void Snapshot::TrimCaches() const {
  if (++inherited_->trim_calls % caches_.size() != 0) return;
  try {
    SegmentCache::Trim(caches_, inherited_->cache_bytes);
  } catch (const std::bad_alloc&) {  // destructors call this
  }
}

absl::StatusOr<std::shared_ptr<const FieldColumn>> Snapshot::FieldValues(
    uint32_t segment, const std::string& path) const {
  if (auto column = cache(segment).FindColumn(path)) return column;
  auto column = cache(segment).ReadColumn(*database_, path);
  TrimCaches();
  return column;
}

absl::StatusOr<std::optional<Field>> Snapshot::FieldOf(DocRef document,
                                                       const std::string& path) const {
  if (const auto column = cache(document.segment).FindColumn(path))
    return column->At(document.number);
  if (cache(document.segment).NoteLoneField()) {
    ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(document.segment));
    FieldPaths paths;
    return FieldColumn::ReadOne(reader, document.number, path, paths);
  }
  ASSIGN_OR_RETURN(const auto column, FieldValues(document.segment, path));
  return column->At(document.number);
}

absl::StatusOr<bool> Snapshot::HasField(const std::string& path) const {
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    ASSIGN_OR_RETURN(const SegmentReader reader, OpenReader(segment));
    if (std::ranges::contains(reader.directory()->key_uses().keys(), path)) return true;
  }
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    ASSIGN_OR_RETURN(const std::optional<Field> first, FieldOf({segment, DocNumber{}}, path));
    if (first) return true;
    ASSIGN_OR_RETURN(const auto column, FieldValues(segment, path));
    if (column->values() > 0) return true;
  }
  return false;
}

absl::StatusOr<DocRef> Snapshot::Locate(std::string_view id) const {
  ASSIGN_OR_RETURN(const auto location, FindDocument(*database_, HashId(commit(), id)));
  if (!location) return NoSuchDocument(id);
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    if (IdOf(entry(segment)) == location->segment && location->number < entry(segment).size()) {
      return DocRef{segment, location->number};
    }
  }
  return storage::Damaged("an id leads to no document");
}

absl::StatusOr<std::string_view> Snapshot::Spelling(TermId term) const {
  ASSIGN_OR_RETURN(const Strings* const page, spellings_.Get(PageOf(term), [&] {
    return LoadSpellings(*database_, PageOf(term));
  }));
  if (term % kTermsPerPage < page->size()) {
    if (const auto spelling = (*page)[term % kTermsPerPage]) return *spelling;
  }
  return storage::Damaged("a term has no spelling");
}

absl::StatusOr<std::shared_ptr<const Selection>> Snapshot::Live() const {
  ASSIGN_OR_RETURN(const auto* const live, live_.Get(0, [&] { return LoadLive(); }));
  return *live;
}

absl::StatusOr<std::shared_ptr<const Selection>> Snapshot::LoadLive() const {
  auto live = std::make_shared<Selection>();
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    const uint32_t size = entry(segment).size();
    ASSIGN_OR_RETURN(const DocSet removed, LoadRemoved(*database_, entry(segment)));
    DocSet& members = live->members.emplace_back(DocSet::All(size));
    members.EraseAll(removed);
    DocSet& eligible = live->eligible.emplace_back(members);
    eligible.Resize(ChunksFor(size) * kChunk);
    if (commit().empty() == 0) continue;
    ASSIGN_OR_RETURN(const SegmentReader reader, OpenReader(segment));
    ASSIGN_OR_RETURN(const DocSet empty, reader.LoadWithoutTerms());
    eligible.EraseAll(empty);
  }
  return live;
}

absl::Status Snapshot::ForEach(const DocSets& documents, Visit visit) const {
  assert(documents.size() == segments());
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(segment));
    for (const DocNumber number : documents[segment].Members())
      RETURN_IF_ERROR(visit(reader, number));
  }
  return absl::OkStatus();
}

absl::Status Snapshot::ForEachLive(Visit visit) const {
  ASSIGN_OR_RETURN(const auto live, Live());
  return ForEach(live->members, visit);
}

absl::StatusOr<const float*> Snapshot::Norms(uint32_t segment, const TermWeights& weighting,
                                             NormForm form) const {
  const std::span<const TermWeights> all = TermWeights::All();
  const size_t slot = (segment * all.size() + (&weighting - all.data())) * kNormForms +
                      (form == NormForm::kSquare ? 1 : 0);
  ASSIGN_OR_RETURN(const auto* const norms,
                   norms_.Get(slot, [&] { return LoadNorms(segment, weighting, form); }));
  return norms->data();
}

absl::StatusOr<std::vector<float>> Snapshot::LoadNorms(uint32_t segment,
                                                       const TermWeights& weighting,
                                                       NormForm form) const {
  std::vector<float> values;
  if (weighting.uses_idf()) {
    ASSIGN_OR_RETURN(values, LoadSquaredNorms(*database_, entry(segment), weighting.norm_kind()));
  } else {
    ASSIGN_OR_RETURN(values, cache(segment).LoadSquares(*database_, weighting.norm_part()));
  }
  values.resize(ChunksFor(entry(segment).size()) * kChunk);
  // A document with terms has a norm of at least 1.
  for (float& value : values) value = value < 1 ? 1 : value;
  if (form == NormForm::kInverse) {
    for (float& value : values) value = 1 / std::sqrt(value);
  }
  return values;
}

absl::StatusOr<std::map<std::string, uint64_t>> Snapshot::CountKeys(
    const DocSets& documents) const {
  KeyUses all;
  for (uint32_t segment = 0; segment < segments(); ++segment) {
    ASSIGN_OR_RETURN(SegmentReader reader, OpenReader(segment));
    DocSet others = DocSet::All(entry(segment).size());
    others.EraseAll(documents[segment]);
    // It reads whichever side is smaller.
    const std::optional<KeyUses> stored = others.Count() < documents[segment].Count()
                                              ? KeyUses::StoredIn(*reader.directory())
                                              : std::nullopt;
    if (stored) all.Add(*stored);
    for (const DocNumber number : (stored ? others : documents[segment]).Members()) {
      ASSIGN_OR_RETURN(const Document document, reader.ReadWithoutText(number));
      all.Add(document, stored ? -1 : 1);
    }
  }
  std::map<std::string, uint64_t> keys(all.counts().begin(), all.counts().end());
  std::erase_if(keys, [](const auto& one) { return one.second == 0; });
  return keys;
}

}  // namespace docsim
