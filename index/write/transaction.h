#ifndef DOCSIM_INDEX_WRITE_TRANSACTION_H_
#define DOCSIM_INDEX_WRITE_TRANSACTION_H_

#include <map>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/hash.h"
#include "base/memory_budget.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/work.h"
#include "docsim/writer.h"
#include "index/format/doc_set.h"
#include "index/format/keys.h"
#include "index/format/locations.h"
#include "index/search/context.h"
#include "index/text/analyzer.h"
#include "index/text/term_vector.h"
#include "index/write/file_ids.h"
#include "index/write/id_map.h"
#include "index/write/segment_policy.h"
#include "index/write/segment_set.h"
#include "index/write/similarity_gate.h"
#include "index/write/unused_keys.h"
#include "index/write/vocabulary.h"
#include "proto/index.pb.h"
#include "storage/database.h"
#include "storage/disk.h"
#include "storage/write_session.h"

namespace docsim {

// What stands behind a Writer, whose contract it has.
class Transaction {
 public:
  // One that is opened to compact or to reindex is good only for Rebuild.
  enum class Purpose { kChange, kCompact, kReindex };

  static absl::StatusOr<std::unique_ptr<Transaction>> Open(const storage::Place& place,
                                                           const WriterOptions& options,
                                                           SegmentLimits limits = {},
                                                           Purpose purpose = Purpose::kChange);

  absl::StatusOr<AddOutcome> Add(Document document, const AddOptions& options);
  absl::Status SkipSimilar(double min_score, const Writer::OnSimilar& on_similar, const Work& work);
  absl::Status Remove(std::string_view id);
  absl::StatusOr<Document> Get(std::string_view id);
  absl::StatusOr<std::optional<std::string>> IdOfFile(const FileOrigin& origin);
  absl::StatusOr<Searcher> Base();
  absl::StatusOr<CommitSummary> Summary();
  absl::StatusOr<CommitSummary> Commit();

  // A commit that changes no document. It merges all that it can, or indexes them all afresh.
  absl::StatusOr<std::vector<Message>> Rebuild(const Work& work);

  // What the failure of one of these calls really was, as by storage::Folder::Explain.
  absl::Status Explain(const absl::Status& status) const {
    return session_->folder().Explain(status);
  }

 private:
  Transaction(std::unique_ptr<storage::WriteSession> session, const Settings& settings, bool afresh,
              SegmentLimits limits, MemoryBudget budget, int threads);

  absl::Status TakeStoredId(Document& file);
  absl::StatusOr<AddOutcome> AddNew(StoredHash id, Document document, const AddOptions& options);
  absl::StatusOr<AddOutcome> AddKnown(StoredHash id, Location known, Document document,
                                      const AddOptions& options);
  absl::StatusOr<std::optional<Vectors>> CountForGate(const Document& document);
  absl::Status Store(StoredHash id, Document document, uint64_t arrival,
                     const std::optional<Vectors>& counted, bool provisional);
  absl::Status Drop(Location location);
  absl::Status OpenGate();

  // The index as it would be after a commit now.
  absl::StatusOr<std::shared_ptr<const SearchContext>> Preview();
  absl::Status PrepareAnalyzer();
  absl::Status AddStoredDocuments(const Work& work);
  absl::Status Merge(bool thorough, const Work& work);
  absl::Status Publish(bool thorough, const Work& work);

  std::unique_ptr<storage::WriteSession> session_;
  const storage::Database* base_;        // null for a new index, and for one that is indexed afresh
  const storage::Database* superseded_;  // in the latter case, its last commit
  Settings settings_;
  std::optional<Analyzer> analyzer_;  // from the first Add on
  bool stores_settings_;
  std::optional<UnusedKeys> unused_keys_;  // while the first documents of an index come
  MemoryBudget budget_;
  int threads_;
  proto::Commit commit_;
  CommitSummary summary_;
  Vocabulary vocabulary_;
  IdMap ids_;
  FileIds files_;
  SegmentSet segments_;
  std::map<SegmentId, DocSet> provisional_;
  std::optional<Searcher> searcher_;
  std::unique_ptr<SimilarityGate> gate_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_WRITE_TRANSACTION_H_
