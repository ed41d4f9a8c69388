#ifndef DOCSIM_INDEX_TEXT_ANALYZER_H_
#define DOCSIM_INDEX_TEXT_ANALYZER_H_

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "docsim/settings.h"

namespace docsim {

// A longer term is stored as its first bytes and a 128-bit hash of the whole. No score changes.
inline constexpr size_t kMaxTermBytes = 1024;
inline constexpr int kMaxNgrams = 8;

// Normalised words: word i is bytes [starts[i], ends[i]) of `bytes`. They are padded by
// kWordPadding.
struct Words {
  const char* bytes = nullptr;
  std::span<const uint32_t> starts;
  std::span<const uint32_t> ends;

  size_t size() const { return starts.size(); }
  std::string_view operator[](size_t i) const { return {bytes + starts[i], ends[i] - starts[i]}; }
};

// Text -> terms. It keeps scratch buffers, so each thread needs its own. Text must be UTF-8.
class Analyzer {
 public:
  // InvalidArgument for an unknown stemming language or an n-gram length out of range.
  static absl::StatusOr<Analyzer> Create(const Settings& settings);

  Analyzer(Analyzer&&) noexcept;
  Analyzer& operator=(Analyzer&&) noexcept;
  ~Analyzer();

  // Visits every term of `text`, repeats included.
  void ForEachTerm(std::string_view text, absl::FunctionRef<void(std::string_view)> visit);

  // Without n-grams, ForEachTerm equals TermOf over Split. A caller that remembers TermOf's answers
  // pays for stop words and stemming once a word. Each result lasts until that method's next call.
  Words Split(std::string_view text);
  std::optional<std::string_view> TermOf(std::string_view word);

 private:
  class Impl;
  explicit Analyzer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

// Names the rules and the Unicode data behind `settings`. An index records it.
std::string AnalysisVersion(const Settings& settings);

}  // namespace docsim

#endif  // DOCSIM_INDEX_TEXT_ANALYZER_H_
