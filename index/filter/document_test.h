#ifndef DOCSIM_INDEX_FILTER_DOCUMENT_TEST_H_
#define DOCSIM_INDEX_FILTER_DOCUMENT_TEST_H_

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/condition.h"
#include "docsim/document.h"
#include "index/fields/field_paths.h"
#include "index/filter/value_test.h"

namespace docsim {

// Judges documents one at a time, stored or not, as ConditionEvaluator judges a commit. For one
// thread at a time.
class DocumentTest {
 public:
  // All of `where` must hold, and it must outlive the result.
  static absl::StatusOr<DocumentTest> Of(std::span<const Condition> where, int64_t now);

  bool IsMetBy(const Document& document, FieldPaths& paths);

  // The keys that none of the documents so far has had.
  std::vector<std::string> UnseenKeys() const;

 private:
  absl::Status Prepare(const Condition& condition, int64_t now);
  Truth Judge(const Condition& condition, const Document& document, FieldPaths& paths);

  struct Test {
    ValueTest values;
    bool has_seen_key = false;
  };

  std::span<const Condition> where_;
  std::map<const Condition*, Test> tests_;
};

}  // namespace docsim

#endif  // DOCSIM_INDEX_FILTER_DOCUMENT_TEST_H_
