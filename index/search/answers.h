#ifndef DOCSIM_INDEX_SEARCH_ANSWERS_H_
#define DOCSIM_INDEX_SEARCH_ANSWERS_H_

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "base/parallel.h"
#include "docsim/status_macros.h"
#include "docsim/work.h"
#include "index/search/context.h"
#include "index/search/query_group.h"

namespace docsim {

// How to answer numbered queries. These may be called on any thread.
template <typename Answer>
struct Answering {
  absl::FunctionRef<void(size_t, QueryGroup&)> add;
  absl::FunctionRef<absl::StatusOr<Answer>(size_t, Ranking&)> make;
  absl::FunctionRef<size_t(const Answer&)> bytes_of;
  absl::FunctionRef<size_t(size_t)> expected_bytes;
};

// Visits the answers in order, on the calling thread, and holds no more of them at once than the
// budget allows. Stops at the first error of `visit`.
template <typename Answer>
absl::Status AnswerInOrder(const SearchContext& context, size_t count, const Answering<Answer>& how,
                           const Work& work,
                           absl::FunctionRef<absl::Status(size_t, absl::StatusOr<Answer>)> visit) {
  constexpr size_t kLargestRound = 8192;
  const size_t budget = context.snapshot().budget().results();
  const auto answer = [&](size_t i, const QueryGroup::Outcome& ranking) {
    return ranking.ok() ? how.make(i, **ranking) : ranking.status();
  };
  for (size_t first = 0, end = 0; first < count; first = end) {
    size_t expected = how.expected_bytes(end++);
    while (end < std::min(count, first + kLargestRound) &&
           (expected += how.expected_bytes(end)) <= budget) {
      ++end;
    }
    Work round{work.threads};
    if (work.progress) {
      round.progress = [&](uint64_t done, uint64_t) { return work.progress(first + done, count); };
    }
    std::vector<std::optional<absl::StatusOr<Answer>>> answers(end - first);
    std::atomic<size_t> held = 0;
    RETURN_IF_ERROR(RankInGroups(
        context, end - first, round,
        [&](size_t i, QueryGroup& group) { how.add(first + i, group); },
        [&](size_t i, const QueryGroup::Outcome& ranking) {
          if (held > budget) return absl::OkStatus();
          answers[i] = answer(first + i, ranking);
          if (answers[i]->ok()) held += how.bytes_of(**answers[i]);
          return absl::OkStatus();
        }));
    for (size_t i = first; i < end; ++i) {
      std::optional<absl::StatusOr<Answer>> made = std::move(answers[i - first]);
      // Its neighbours' hits carried more than was expected, so it has waited for its turn.
      if (!made) {
        RETURN_IF_ERROR(ReportProgress(work, i, count));
        QueryGroup alone(context);
        how.add(i, alone);
        made = answer(i, alone.Rank()[0]);
      }
      RETURN_IF_ERROR(visit(i, *std::move(made)));
    }
    if (end < count) RETURN_IF_ERROR(ReportProgress(work, end, count));
  }
  return absl::OkStatus();
}

}  // namespace docsim

#endif  // DOCSIM_INDEX_SEARCH_ANSWERS_H_
