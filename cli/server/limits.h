#ifndef DOCSIM_CLI_SERVER_LIMITS_H_
#define DOCSIM_CLI_SERVER_LIMITS_H_

#include <chrono>
#include <cstddef>

namespace docsim::cli {

// docs/server.md states each of these.

inline constexpr size_t kMostHeadBytes = size_t{32} << 10;  // the longest id, escaped, fits
inline constexpr size_t kMostBodyBytes = size_t{16} << 20;
inline constexpr size_t kMostRecordBytes = size_t{64} << 20;  // of a body, with what `set` adds
inline constexpr size_t kMostReplyBytes = size_t{64} << 20;
inline constexpr size_t kMostHeldBytes = size_t{256}
                                         << 20;  // of all bodies and replies on their way
inline constexpr size_t kMostConnections = 4096;
inline constexpr size_t kMostRequestsInArray = 1000;
inline constexpr size_t kMostHits = 1000;  // also the items of a page
inline constexpr size_t kMostDuplicatePairs = 1'000'000;
inline constexpr size_t kMostLongJobs = 8;  // that run or wait
inline constexpr size_t kMostMarkedBytes = size_t{1} << 20;

// For each of: the next request's head, its body, and taking the reply.
inline constexpr std::chrono::seconds kPatience{60};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_SERVER_LIMITS_H_
