#include <algorithm>
#include <deque>
#include <iterator>
#include <mutex>
#include <optional>
#include <string_view>
#include <utility>

#include "base/hash_table.h"
#include "base/object_pool.h"
#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "docsim/vectorizer.h"
#include "index/fields/document_counter.h"
#include "index/jobs/columns.h"
#include "index/search/context.h"
#include "index/search/query_parts.h"
#include "index/text/analyzer.h"

namespace docsim {

class Vectorizer::Impl {
 public:
  using Parts = std::vector<Vectors>;  // of runs of texts

  Impl(Settings settings, const MatrixOptions& options, const State& state)
      : settings_(std::move(settings)), options_(options), documents_(state.documents) {
    ids_.reserve(state.terms.size());
    for (const auto& [term, df] : state.terms) terms_[Learn(term)].df = df;
  }

  std::mutex& turn() { return turn_; }

  absl::StatusOr<Parts> Count(std::span<const Query> texts, bool learns, const Work& work) {
    Parts parts((texts.size() + kTextsPerPart - 1) / kTextsPerPart);
    RETURN_IF_ERROR(ParallelFor(parts.size(), work, [&](size_t part) {
      const std::span<const Query> rest = texts.subspan(part * kTextsPerPart);
      return CountPart(rest.first(std::min(kTextsPerPart, rest.size())), learns, parts[part]);
    }));
    if (!learns) return parts;
    for (const Vectors& part : parts) {
      for (const TermId term : part.terms) ++terms_[term].df;
    }
    documents_ += texts.size();
    columns_.reset();
    return parts;
  }

  absl::StatusOr<Matrix> Weigh(const Parts& parts) {
    RETURN_IF_ERROR(ChooseColumns());
    size_t entries = 0;
    for (const Vectors& part : parts) entries += part.terms.size();
    Matrix matrix{.row_starts = {0}};
    matrix.columns.reserve(entries);
    matrix.weights.reserve(entries);
    MatrixColumns::Row row;
    for (const Vectors& part : parts) {
      for (size_t i = 0; i < part.size(); ++i) {
        columns_->Weigh(part[i], row);
        MatrixColumns::Append(row, matrix);
      }
    }
    return matrix;
  }

  absl::StatusOr<std::vector<std::string>> Columns() {
    RETURN_IF_ERROR(ChooseColumns());
    return std::vector<std::string>(names_.begin(), names_.end());
  }

  absl::StatusOr<size_t> Width() {
    RETURN_IF_ERROR(ChooseColumns());
    return names_.size();
  }

  State state() const {
    State state{documents_};
    std::ranges::copy_if(terms_, std::back_inserter(state.terms),
                         [](const TermFrequency& term) { return term.df > 0; });
    std::ranges::sort(state.terms, {}, &TermFrequency::term);
    return state;
  }

 private:
  static constexpr size_t kTextsPerPart = 256;
  static constexpr size_t kWordBytes = size_t{64} << 20;  // that each thread remembers

  TermId Learn(std::string_view term) {
    if (const auto known = ids_.find(term); known != ids_.end()) return known->second;
    terms_.push_back({std::string(term)});
    return ids_.emplace(terms_.back().term, ToTermId(terms_.size() - 1)).first->second;
  }

  absl::Status CountPart(std::span<const Query> texts, bool learns, Vectors& out) {
    const auto resolve = [&](std::string_view term) -> absl::StatusOr<TermCounter::Resolved> {
      if (learns) {
        const std::lock_guard lock(learning_);
        return TermCounter::Resolved{Learn(term)};
      }
      const auto known = ids_.find(term);
      if (known != ids_.end()) return TermCounter::Resolved{known->second};
      return TermCounter::Resolved{ToTermId(terms_.size()), /*lasting=*/false};  // it is no column
    };
    const auto counter = counters_.Borrow();
    counter->set_limit(kWordBytes);
    for (const Query& query : texts) {
      RETURN_IF_ERROR(CheckNewText(query));
      RETURN_IF_ERROR(query.record ? counter->Count(settings_, *query.record, {resolve}, out)
                                   : counter->Count(settings_, query.text.value(), {resolve}, out));
    }
    return absl::OkStatus();
  }

  absl::Status ChooseColumns() {
    if (columns_) return absl::OkStatus();
    ASSIGN_OR_RETURN(MatrixColumns columns,
                     MatrixColumns::Create(options_, settings_.preset, documents_));
    std::vector<std::pair<std::string_view, TermId>> sorted(ids_.begin(), ids_.end());
    std::ranges::sort(sorted);
    names_.clear();
    for (const auto& [term, id] : sorted) {
      if (terms_[id].df > 0 && columns.Offer(id, terms_[id].df)) names_.push_back(term);
    }
    columns_ = std::move(columns);
    return absl::OkStatus();
  }

  const Settings settings_;
  const MatrixOptions options_;
  std::mutex turn_;
  std::mutex learning_;  // among the threads of one call
  uint64_t documents_;
  std::deque<TermFrequency> terms_;  // by id; a failed call leaves some with a df of 0
  HashMap<std::string_view, TermId> ids_;
  ObjectPool<DocumentCounter> counters_;
  std::optional<MatrixColumns> columns_;  // until it learns more
  std::vector<std::string_view> names_;   // of those
};

Vectorizer::Vectorizer(std::unique_ptr<Impl> impl) : impl_(std::move(impl)) {}
Vectorizer::Vectorizer(Vectorizer&&) noexcept = default;
Vectorizer& Vectorizer::operator=(Vectorizer&&) noexcept = default;
Vectorizer::~Vectorizer() = default;

absl::StatusOr<Vectorizer> Vectorizer::Create(const Settings& settings,
                                              const MatrixOptions& options, const State& state) {
  RETURN_IF_ERROR(Analyzer::Create(settings).status());
  RETURN_IF_ERROR(MatrixColumns::Create(options, settings.preset, /*documents=*/0).status());
  return Vectorizer(std::make_unique<Impl>(settings, options, state));
}

absl::StatusOr<Vectorizer> Vectorizer::Of(const Searcher& searcher, const MatrixOptions& options) {
  RETURN_IF_ERROR(searcher.context().CheckAnalysis());
  State state{searcher.stats().documents};
  ASSIGN_OR_RETURN(state.terms, searcher.Terms());
  return Create(searcher.settings(), options, state);
}

absl::Status Vectorizer::Fit(std::span<const Query> texts, const Work& work) {
  const std::lock_guard lock(impl_->turn());
  return impl_->Count(texts, /*learns=*/true, work).status();
}

absl::StatusOr<Matrix> Vectorizer::Transform(std::span<const Query> texts, const Work& work) {
  const std::lock_guard lock(impl_->turn());
  ASSIGN_OR_RETURN(const Impl::Parts parts, impl_->Count(texts, /*learns=*/false, work));
  return impl_->Weigh(parts);
}

absl::StatusOr<Matrix> Vectorizer::FitTransform(std::span<const Query> texts, const Work& work) {
  const std::lock_guard lock(impl_->turn());
  ASSIGN_OR_RETURN(const Impl::Parts parts, impl_->Count(texts, /*learns=*/true, work));
  return impl_->Weigh(parts);
}

absl::StatusOr<std::vector<std::string>> Vectorizer::Columns() {
  const std::lock_guard lock(impl_->turn());
  return impl_->Columns();
}

absl::StatusOr<size_t> Vectorizer::Width() {
  const std::lock_guard lock(impl_->turn());
  return impl_->Width();
}

Vectorizer::State Vectorizer::state() const {
  const std::lock_guard lock(impl_->turn());
  return impl_->state();
}

}  // namespace docsim
