#ifndef DOCSIM_INDEX_FIELDS_DOCUMENT_COUNTER_H_
#define DOCSIM_INDEX_FIELDS_DOCUMENT_COUNTER_H_

#include <optional>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "docsim/document.h"
#include "docsim/settings.h"
#include "index/fields/field_paths.h"
#include "index/text/term_counter.h"
#include "index/text/term_vector.h"

namespace docsim {

// Document -> sparse vector: its text, title, weighted fields and tags, as the settings say. For
// one thread at a time, and one vocabulary and one set of settings until Forget.
class DocumentCounter {
 public:
  // Appends the vector to `out`.
  absl::Status Count(const Settings& settings, const Document& document,
                     const TermCounter::Resolve& resolve, Vectors& out);
  // The same for a text alone, whose words count once.
  absl::Status Count(const Settings& settings, std::string_view text,
                     const TermCounter::Resolve& resolve, Vectors& out);

  void Forget() {
    terms_.Forget();
    weights_.reset();
  }
  void set_limit(size_t bytes) { terms_.set_limit(bytes); }

 private:
  // Visits the value of `key`, or each item of a list there. An object has no words.
  using VisitItem = absl::FunctionRef<absl::Status(std::string_view item, bool is_in_list)>;
  absl::Status ForEachItem(const Document& document, const std::string& key, VisitItem visit);

  TermCounter terms_;
  FieldPaths paths_;
  std::optional<KeyCounts> weights_;
};

// Whether `key` is that of `field`, in any letter case, or a path into it.
bool IsUnder(std::string_view key, const Field& field);

// The id, text, title, label, field or dotted path `key`. A field may have another letter case, and
// a printed list counts as a list. The result has no key.
std::optional<Field> ValueAt(const Document& document, const std::string& key, FieldPaths& paths);

}  // namespace docsim

#endif  // DOCSIM_INDEX_FIELDS_DOCUMENT_COUNTER_H_
