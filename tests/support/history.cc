#include "tests/support/history.h"

#include <cmath>
#include <set>

#include "absl/strings/str_cat.h"
#include "docsim/maintenance.h"
#include "index/write/transaction.h"

namespace docsim::testing {

History::History(uint32_t seed, uint32_t segment_size, const SettingsRequest& settings)
    : random_(seed),
      segment_size_(segment_size),
      first_settings_(settings),
      settings_(Resolve(settings)) {}

std::string History::Text() {
  const size_t kind = Below(40);
  if (kind == 0) return "";
  std::string text;
  if (kind <= 5 && !texts_.empty()) text = texts_[Below(texts_.size())];
  const size_t words = text.empty() ? 1 + Below(kind == 6 ? 150 : 25) : kind - 1;
  for (size_t i = 0; i < words; ++i) {
    const auto rank =
        static_cast<size_t>(std::pow(4000, static_cast<double>(Below(10000)) / 10000));
    // Counts beyond 3, 15 and 254 each take another path.
    const size_t repeats = Below(8) != 0 ? 1 : 1 + Below(Below(100) == 0 ? 400 : 8);
    for (size_t j = 0; j < repeats; ++j) absl::StrAppend(&text, " w", rank);
  }
  return texts_.emplace_back(text);
}

Document History::NewDocument() {
  Document document{absl::StrCat(random_(), "-", texts_.size()), Text()};
  if (Below(4) != 0) document.label = absl::StrCat("label", Below(3));
  if (Below(4) != 0) document.fields = {{"n", absl::StrCat(Below(100)), true}};
  if (files_away_ && Below(6) != 0)
    document.fields.push_back({"day", absl::StrCat("2026-01-", 10 + Below(20))});
  if (files_away_ && Below(6) != 0) {
    // One is common, and one so rare that its documents need no scan.
    document.fields.push_back(
        {"topics",
         absl::StrCat("[", Below(3) == 0 ? absl::StrCat(Below(2), ",") : "", Below(400), "]"),
         true});
  }
  if (!describes_) return document;
  if (Below(5) != 0) document.title = absl::StrCat("T", Below(300), " end.w", Below(30));
  if (Below(5) != 0) document.fields.push_back({"plot", Text()});
  if (Below(5) != 0)
    document.fields.push_back({"kinds", absl::StrCat("k", Below(6), ",kind ", Below(40))});
  return document;
}

std::string History::AnyId() {
  return std::next(documents_.begin(), static_cast<ptrdiff_t>(Below(documents_.size())))->first;
}

void History::Commit(const std::vector<Document>& added, const std::vector<std::string>& removed) {
  Writer writer(Must(
      Transaction::Open(path(), {.create = true, .settings = std::exchange(first_settings_, {})},
                        {.documents = segment_size_})));
  for (const Document& document : added) {
    Must(writer.Add(document, {.replace = true}));
    documents_[document.id] = document;
  }
  for (const std::string& id : removed) {
    Must(writer.Remove(id));
    documents_.erase(id);
  }
  Must(writer.Commit());
}

void History::Add(size_t count) {
  std::vector<Document> added(count);
  for (Document& document : added) document = NewDocument();
  Commit(added);
}

void History::Replace(size_t count) {
  std::vector<Document> added(count);
  for (Document& document : added) {
    document = NewDocument();
    document.id = AnyId();
  }
  Commit(added);
}

void History::Remove(size_t count) {
  std::set<std::string> ids;
  while (ids.size() < count) ids.insert(AnyId());
  Commit({}, {ids.begin(), ids.end()});
}

void History::Reindex(const SettingsRequest& change) {
  Must(docsim::Reindex(path(), change));
  settings_ = Resolve(change, settings_);
}

Searcher History::searcher() {
  if (!index_) index_ = Must(Index::Open(path()));
  return Must(index_->Latest());
}

}  // namespace docsim::testing
