#include "cli/render/progress.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_format.h"
#include "cli/render/text.h"

namespace docsim::cli {

void Progress::Update(uint64_t count, uint64_t done, uint64_t total) {
  if (!console_.shows_progress()) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);

  const double seconds = std::chrono::duration<double>(now - start_).count();
  const std::string pace =
      absl::StrFormat("%s  %s/s", Thousands(count), Thousands(std::llround(count / seconds)));
  if (done == 0 || total == 0) {
    console_.ShowTransient(absl::StrFormat("%s  %s", activity_, pace));
    return;
  }
  const double share = std::min(1.0, static_cast<double>(done) / total);
  const int64_t left = std::llround(seconds * (1 - share) / share);
  console_.ShowTransient(absl::StrFormat("%s ▕%s▏ %3.0f%%  %s  %d:%02d left", activity_,
                                         Bar(share, 20), 100 * share, pace, left / 60, left % 60));
}

Work Progress::Track(int threads) {
  return {.threads = threads, .progress = [this](uint64_t done, uint64_t total) {
            Update(done, done, total);
            return true;
          }};
}

}  // namespace docsim::cli
