#ifndef DOCSIM_WRITER_H_
#define DOCSIM_WRITER_H_

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"
#include "docsim/document.h"
#include "docsim/message.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"

namespace docsim {

class Transaction;

struct WriterOptions {
  // Whether to make the index if `path` is missing or an empty folder. It exists from Commit on.
  bool create = false;
  // For a new index. An existing one with other settings is refused with FailedPrecondition.
  SettingsRequest settings;
  // How long to wait for another writer before returning Unavailable.
  std::chrono::duration<double> wait = std::chrono::seconds(60);
  int threads = 0;    // at most this many; 0 is every core that the process has time on
  size_t memory = 0;  // see docsim/memory.h
  OnWait on_wait;
};

// In a smaller index, common words cannot be told from rare ones.
inline constexpr uint64_t kFewestToJudgeSimilarity = 100;

struct AddOptions {
  // Whether the document takes the place of one with the same id, whole, whatever its text.
  bool replace = false;
  // Skip a document with a new id if its cosine with another would be at least this, were it added
  // now. Below kFewestToJudgeSimilarity documents, only a score of 1 skips it. This suits a stream:
  // the answer is final, and the writer holds the vector of each document that it keeps.
  std::optional<double> unless_similar;
  // Whether SkipSimilar may take the document back, if its id is new and its text has terms. This
  // suits a whole input.
  bool provisional = false;
};

// InvalidArgument unless `unless_similar` is unset, or above 0 and at most 1.
absl::Status CheckAddOptions(const AddOptions& options);

struct AddOutcome {
  enum class Kind { kAdded, kReplaced, kUnchanged, kSimilar };

  Kind kind = Kind::kAdded;
  std::string similar_to;                // for kSimilar: the closest document
  double score = 0;                      // for kSimilar
  std::optional<std::string> stored_id;  // of a file that the index has under another spelling
};

struct CommitSummary {
  uint64_t added = 0;
  uint64_t replaced = 0;
  uint64_t unchanged = 0;
  uint64_t skipped = 0;  // as too similar
  uint64_t empty = 0;    // of the added and replaced, those without terms
  uint64_t removed = 0;
  uint64_t documents = 0;  // in the index afterwards
  // Of the first documents of an index: weighted or tagged keys that none of them has.
  std::vector<Message> warnings;
};

// One all-or-nothing change of an index. It holds the index's write lock from Open until Commit or
// its destruction, which discards the change. One thread at a time may use it.
//
// After InvalidArgument, NotFound or AlreadyExists the call had no effect and the writer is still
// usable. After any other error, or an exception, every later call fails. Commit is Aborted if the
// folder is no longer at its path.
class Writer {
 public:
  static absl::StatusOr<Writer> Open(const std::filesystem::path& path,
                                     const WriterOptions& options = {});

  explicit Writer(std::unique_ptr<Transaction> transaction);
  Writer(Writer&&) noexcept;
  Writer& operator=(Writer&&) noexcept;
  ~Writer();

  // Without `options.replace`, a known id with the same text has the given title, label and fields
  // updated, and with another text is AlreadyExists.
  absl::StatusOr<AddOutcome> Add(Document document, const AddOptions& options = {});

  // Goes through the provisional documents in the order of their adding, and takes back each whose
  // cosine with a document that stays, other than a later provisional one, reaches `min_score`. The
  // scores are those of an index that holds them all. The rest are provisional no longer.
  using OnSimilar = std::function<void(std::string_view id, const AddOutcome&)>;
  absl::Status SkipSimilar(double min_score, const OnSimilar& on_similar, const Work& work = {});

  // NotFound if there is no such document.
  absl::Status Remove(std::string_view id);

  // The document as this change has it so far, or NotFound. One that it has added is slow to read.
  absl::StatusOr<Document> Get(std::string_view id);

  // The id under which that file was added, if it was.
  absl::StatusOr<std::optional<std::string>> IdOfFile(const FileOrigin& origin);

  // What Commit would return now.
  absl::StatusOr<CommitSummary> Summary();

  // The commit that this change starts from. No other writer can move it.
  absl::StatusOr<Searcher> Base();

  // Publishes the change and releases the lock. On success it is durable. On failure the index
  // holds all of it or none, and making the same change again is safe.
  absl::StatusOr<CommitSummary> Commit();

 private:
  std::unique_ptr<Transaction> transaction_;
};

// Documents to remove: those with these ids, or those that meet these conditions.
struct Removal {
  std::vector<std::string> ids;
  std::vector<Condition> where;  // read as by Searcher::Select
  // Whether to pass over an id, or a condition's key, that the index lacks. Else that is NotFound.
  bool missing_ok = false;
};

struct Removed {
  std::vector<std::string> ids;       // each once
  std::vector<std::string> warnings;  // about `where`
};

// Removes them, without committing. Conditions are judged on Writer::Base. After an error some may
// be gone, so discard the writer.
absl::StatusOr<Removed> RemoveAll(Writer& writer, const Removal& removal, const Work& work = {});

// A change to titles, labels and fields.
struct Update {
  Removal documents;       // chosen in the same way
  std::vector<Field> set;  // "title" and "label" too
  std::vector<std::string> unset;
};

struct Updated {
  uint64_t documents = 0;  // that differ now
  std::vector<std::string> warnings;
};

// Changes them, without committing. InvalidArgument if it names the id or the text; NotFound,
// unless `missing_ok`, if it unsets a key that the index never held. After an error, discard the
// writer.
absl::StatusOr<Updated> UpdateAll(Writer& writer, const Update& update, const Work& work = {});

// What RemoveAll would remove from this commit.
absl::StatusOr<Removed> PreviewRemoval(const Searcher& searcher, const Removal& removal);

}  // namespace docsim

#endif  // DOCSIM_WRITER_H_
