#ifndef DOCSIM_INDEX_JOBS_ROUNDS_H_
#define DOCSIM_INDEX_JOBS_ROUNDS_H_

namespace docsim {

// A job takes documents in rounds of this many, between which results go out and progress is told.
inline constexpr size_t kRoundSize = 1024;

}  // namespace docsim

#endif  // DOCSIM_INDEX_JOBS_ROUNDS_H_
