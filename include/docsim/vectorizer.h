#ifndef DOCSIM_VECTORIZER_H_
#define DOCSIM_VECTORIZER_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "docsim/jobs.h"
#include "docsim/query.h"
#include "docsim/searcher.h"
#include "docsim/settings.h"
#include "docsim/work.h"

namespace docsim {

// Turns texts into the rows of a matrix. It holds a vocabulary and its frequencies in memory, and
// no text. Safe to share between threads, whose calls take turns.
class Vectorizer {
 public:
  // What it has learnt.
  struct State {
    uint64_t documents = 0;
    std::vector<TermFrequency> terms;
  };

  static absl::StatusOr<Vectorizer> Create(const Settings& settings, const MatrixOptions& options,
                                           const State& state);
  // With the columns that ToMatrix has for that commit.
  static absl::StatusOr<Vectorizer> Of(const Searcher& searcher, const MatrixOptions& options);

  Vectorizer(Vectorizer&&) noexcept;
  Vectorizer& operator=(Vectorizer&&) noexcept;
  ~Vectorizer();

  // Learns from these too, as if they had come with all before. After an error it has learnt
  // nothing from them. Each query is a text or a record.
  absl::Status Fit(std::span<const Query> texts, const Work& work = {});
  // A row for each, in a matrix that has no ids and no terms. A term that is no column is left out.
  absl::StatusOr<Matrix> Transform(std::span<const Query> texts, const Work& work = {});
  // Both, with one reading.
  absl::StatusOr<Matrix> FitTransform(std::span<const Query> texts, const Work& work = {});

  absl::StatusOr<std::vector<std::string>> Columns();
  absl::StatusOr<size_t> Width();  // their number
  State state() const;

 private:
  class Impl;
  explicit Vectorizer(std::unique_ptr<Impl> impl);

  std::unique_ptr<Impl> impl_;
};

}  // namespace docsim

#endif  // DOCSIM_VECTORIZER_H_
