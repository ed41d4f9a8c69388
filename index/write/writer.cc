#include "docsim/writer.h"

#include "index/write/transaction.h"

namespace docsim {
namespace {

bool HadNoEffect(const absl::Status& status) {
  return absl::IsInvalidArgument(status) || absl::IsNotFound(status) ||
         absl::IsAlreadyExists(status);
}

absl::Status StatusOf(const absl::Status& status) { return status; }

template <typename T>
absl::Status StatusOf(const absl::StatusOr<T>& result) {
  return result.status();
}

// Runs one call, and ends the transaction if it fails in a way that may have left work half done.
template <typename Call>
auto Guarded(std::unique_ptr<Transaction>& transaction, Call call) -> decltype(call(*transaction)) {
  if (!transaction) {
    return absl::FailedPreconditionError("this writer has committed or failed. Open another one");
  }
  std::unique_ptr<Transaction> running = std::move(transaction);
  auto result = call(*running);
  if (!result.ok() && !HadNoEffect(StatusOf(result))) return running->Explain(StatusOf(result));
  transaction = std::move(running);
  return result;
}

}  // namespace

absl::StatusOr<Writer> Writer::Open(const std::filesystem::path& path,
                                    const WriterOptions& options) {
  ASSIGN_OR_RETURN(auto transaction, Transaction::Open(path, options));
  return Writer(std::move(transaction));
}

Writer::Writer(std::unique_ptr<Transaction> transaction) : transaction_(std::move(transaction)) {}
Writer::Writer(Writer&&) noexcept = default;
Writer& Writer::operator=(Writer&&) noexcept = default;
Writer::~Writer() = default;

absl::StatusOr<AddOutcome> Writer::Add(Document document, const AddOptions& options) {
  return Guarded(transaction_,
                 [&](Transaction& running) { return running.Add(std::move(document), options); });
}

absl::Status Writer::SkipSimilar(double min_score, const OnSimilar& on_similar, const Work& work) {
  return Guarded(transaction_, [&](Transaction& running) {
    return running.SkipSimilar(min_score, on_similar, work);
  });
}

absl::Status Writer::Remove(std::string_view id) {
  return Guarded(transaction_, [&](Transaction& running) { return running.Remove(id); });
}

absl::StatusOr<Document> Writer::Get(std::string_view id) {
  return Guarded(transaction_, [&](Transaction& running) { return running.Get(id); });
}

absl::StatusOr<std::optional<std::string>> Writer::IdOfFile(const FileOrigin& origin) {
  return Guarded(transaction_, [&](Transaction& running) { return running.IdOfFile(origin); });
}

absl::StatusOr<CommitSummary> Writer::Summary() {
  return Guarded(transaction_, [&](Transaction& running) { return running.Summary(); });
}

absl::StatusOr<Searcher> Writer::Base() {
  return Guarded(transaction_, [&](Transaction& running) { return running.Base(); });
}

absl::StatusOr<CommitSummary> Writer::Commit() {
  absl::StatusOr<CommitSummary> summary =
      Guarded(transaction_, [&](Transaction& running) { return running.Commit(); });
  transaction_.reset();
  return summary;
}

}  // namespace docsim
