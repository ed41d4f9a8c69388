#include "docsim/writer.h"

#include "index/write/transaction.h"

namespace docsim {
namespace {

// Runs one call, and ends the transaction if it fails in a way that may have left work half done.
template <typename Call>
auto Guarded(std::unique_ptr<Transaction>& transaction, Call call) -> decltype(call()) {
  if (!transaction) {
    return absl::FailedPreconditionError("this writer has committed or failed. Open another one");
  }
  auto result = call();
  absl::Status status;
  if constexpr (std::is_same_v<decltype(result), absl::Status>) {
    status = result;
  } else {
    status = result.status();
  }
  if (!status.ok() && !absl::IsInvalidArgument(status) && !absl::IsNotFound(status) &&
      !absl::IsAlreadyExists(status)) {
    transaction.reset();
  }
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
  return Guarded(transaction_, [&] { return transaction_->Add(std::move(document), options); });
}

absl::Status Writer::Remove(std::string_view id) {
  return Guarded(transaction_, [&] { return transaction_->Remove(id); });
}

absl::StatusOr<Searcher> Writer::Base() {
  return Guarded(transaction_, [&] { return transaction_->Base(); });
}

absl::StatusOr<CommitSummary> Writer::Commit() {
  absl::StatusOr<CommitSummary> summary =
      Guarded(transaction_, [&] { return transaction_->Commit(); });
  transaction_.reset();
  return summary;
}

}  // namespace docsim
