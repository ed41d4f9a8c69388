#include "index/search/shadows.h"

#include <algorithm>
#include <queue>
#include <string>
#include <utility>

#include "absl/numeric/int128.h"
#include "absl/strings/str_cat.h"
#include "base/hash.h"
#include "docsim/status_macros.h"
#include "index/format/column.h"
#include "index/scan/plan.h"
#include "index/scoring/weighted_vector.h"
#include "index/snapshot/members.h"
#include "index/snapshot/snapshot_reader.h"

namespace docsim {

namespace {

// A rare term is in at most this many documents,
constexpr uint32_t kMostHolders = 32;
// and a document that shares more such terms would be scored too often.
constexpr size_t kMostSharedRareTerms = 8;

absl::uint128 FamilyOf(SparseVector vector, const SameValue::Values& values, const IdfTable& idf) {
  absl::InlinedVector<uint64_t, 256> words;
  for (size_t i = 0; i < vector.size(); ++i) {
    if (!idf.IsInAtMost(vector.terms[i], kMostHolders))
      words.push_back(uint64_t{vector.terms[i]} << 32 | vector.counts[i]);
  }
  std::string bytes(AsBytes<uint64_t>(words));
  for (const std::span<const ValueKey> keys : values)
    absl::StrAppend(&bytes, std::string(AsBytes(keys)), ";", keys.size());
  return Hash128(bytes, words.size());
}

}  // namespace

absl::StatusOr<std::shared_ptr<const Shadows>> Shadows::Find(const Snapshot& snapshot,
                                                             const DocSets& eligible,
                                                             const TermWeights& weights,
                                                             const SameValue* same, size_t k,
                                                             int threads) {
  const Members members(snapshot, eligible);
  std::vector<std::pair<absl::uint128, DocRef>> by_family(members.size());
  RETURN_IF_ERROR(
      members.ForEachVector({threads}, [&](uint32_t place, SparseVector vector) -> absl::Status {
        RETURN_IF_ERROR(snapshot.idf().Load(vector.terms));
        const DocRef document = members[place];
        by_family[place] = {
            FamilyOf(vector, same != nullptr ? same->ValuesOf({&document, 1}) : SameValue::Values(),
                     snapshot.idf()),
            document};
        return absl::OkStatus();
      }));
  std::ranges::sort(by_family);

  auto shadows = std::make_shared<Shadows>();
  shadows->documents_.resize(snapshot.segments());
  std::vector<DocRef> family;
  for (size_t i = 0; i < by_family.size(); ++i) {
    family.push_back(by_family[i].second);
    if (i + 1 < by_family.size() && by_family[i + 1].first == by_family[i].first) continue;
    if (family.size() > 2 * (k + 1) + kMostHolders &&
        !IsQuickerToScore(family.size(), members.size()))
      RETURN_IF_ERROR(shadows->Shade(snapshot, family, weights, k));
    family.clear();
  }
  if (std::ranges::all_of(shadows->documents_, &DocSet::empty)) return nullptr;
  return shadows;
}

absl::Status Shadows::Shade(const Snapshot& snapshot, std::span<const DocRef> family,
                            const TermWeights& weights, size_t k) {
  struct Member {
    std::string id;
    DocRef document;
    double square;  // to the bit what a Scorer gets
    std::vector<TermId> shared_rare_terms;
  };
  const IdfTable& idf = snapshot.idf();
  std::vector<Member> members;
  members.reserve(family.size());

  for (const DocRef document : family) {
    SnapshotReader reader(snapshot);
    ASSIGN_OR_RETURN(const std::string_view id, reader.Id(document));
    ASSIGN_OR_RETURN(const SparseVector counts, reader.Vector(document));
    ASSIGN_OR_RETURN(const auto vector, WeightedVector::Of(counts, weights, idf));
    Member& member = members.emplace_back(Member{std::string(id), document, vector.square});
    for (const TermId term : vector.terms) {
      if (idf.IsInAtMost(term, kMostHolders) && !idf.IsInAtMost(term, 1))
        member.shared_rare_terms.push_back(term);
    }
  }
  std::ranges::sort(members, {}, &Member::id);

  std::priority_queue<double> smallest;  // k + 1 squares
  for (const Member& member : members) {
    if (smallest.size() <= k || member.square < smallest.top()) {
      smallest.push(member.square);
      if (smallest.size() > k + 1) smallest.pop();
    } else if (member.shared_rare_terms.size() <= kMostSharedRareTerms) {
      documents_[member.document.segment].Insert(member.document.number);
      for (const TermId term : member.shared_rare_terms) holders_[term].push_back(member.document);
    }
  }
  return absl::OkStatus();
}

std::vector<DocRef> Shadows::SharingRareTerms(std::span<const TermId> terms) const {
  std::vector<DocRef> sharing;
  for (const TermId term : terms) {
    if (const auto found = holders_.find(term); found != holders_.end())
      sharing.append_range(found->second);
  }
  std::ranges::sort(sharing);
  sharing.erase(std::unique(sharing.begin(), sharing.end()), sharing.end());
  return sharing;
}

}  // namespace docsim
