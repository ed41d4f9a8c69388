#ifndef DOCSIM_INDEX_TEXT_ANALYZER_H_
#define DOCSIM_INDEX_TEXT_ANALYZER_H_

#include <cstddef>
#include <memory>

#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/settings.h"
#include "index/text/word_list.h"

namespace docsim {

// A longer term is stored as its first bytes and a 128-bit hash of the whole. No score changes.
inline constexpr size_t kMaxTermBytes = 1024;
inline constexpr int kMaxNgrams = 8;

// Text -> terms. It keeps scratch buffers, so each thread needs its own. Text must be UTF-8.
class Analyzer {
 public:
  // InvalidArgument for an unknown stemming language, or as ValidateSettings says.
  static absl::StatusOr<Analyzer> Create(const Settings& settings);

  Analyzer(Analyzer&&) noexcept;
  Analyzer& operator=(Analyzer&&) noexcept;
  ~Analyzer();

  // Visits every term of `text`, repeats included.
  void ForEachTerm(std::string_view text, absl::FunctionRef<void(std::string_view)> visit);

  // Whether it has any. It reads only the start of a text that has some there.
  bool HasTerms(std::string_view text);

  // ForEachTerm equals ForEachTermOf over the tokens: words, or the grams made of them. Nearly
  // every token has one term or none. A caller that remembers which pays for stop words and
  // stemming once.
  void ForEachBatchOfTokens(std::string_view text, absl::FunctionRef<void(const Words&)> visit);
  void ForEachTermOf(std::string_view token, absl::FunctionRef<void(std::string_view)> visit);

 private:
  class Impl;
  explicit Analyzer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

// A term that is over kMaxTermBytes, in its short form. The result may lie in `buffer`.
std::string_view WithinTermLimit(std::string_view term, std::string& buffer);

// Names the rules, the Unicode data and the stemmer behind `settings`. An index records it. Two
// builds that agree on it give each text the same terms.
std::string AnalysisVersion(const Settings& settings);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_ANALYZER_H_
