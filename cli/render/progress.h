#ifndef DOCSIM_CLI_RENDER_PROGRESS_H_
#define DOCSIM_CLI_RENDER_PROGRESS_H_

#include <chrono>
#include <cstdint>
#include <string_view>

#include "cli/render/console.h"
#include "docsim/input.h"
#include "docsim/work.h"

namespace docsim::cli {

// A bar with rate and time left, on standard error if that is a terminal. Quick work shows none.
class Progress {
 public:
  Progress(std::string_view activity, Console& console) : activity_(activity), console_(console) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { console_.ShowTransient(""); }

  // `count` documents so far are `done` out of `total`, in any unit. `total` is 0 if unknown.
  void Update(uint64_t count, uint64_t done, uint64_t total);

  // Reports here, so it must not outlive this object.
  Work Track(int threads);
  ReadProgress TrackReading() {
    return [this](uint64_t records, const InputReport& report) {
      Update(records, report.bytes_read, report.bytes_total);
      return true;
    };
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::string_view activity_;
  Console& console_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_ + std::chrono::milliseconds(300);
};

}  // namespace docsim::cli

#endif  // DOCSIM_CLI_RENDER_PROGRESS_H_
