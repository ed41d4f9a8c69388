#include "base/memory_budget.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <string_view>

#include "absl/strings/ascii.h"
#include "base/quote.h"
#include "docsim/memory.h"
#include "docsim/message.h"
#include "system/limits.h"

namespace docsim {
namespace {

constexpr uint64_t kMostDefaultMemory = uint64_t{4} << 30;
constexpr double kMostMemory = 0x1p60;

absl::Status TooLittle() {
  return BadArgument(OptionName{"memory"}, " must be at least ", kLeastMemory >> 20,
                     "M, such as 512M or 2G");
}

}  // namespace

size_t DefaultMemory() {
  return std::clamp<uint64_t>(UsableMemory() / 2, kLeastMemory, kMostDefaultMemory);
}

absl::StatusOr<size_t> ParseMemory(std::string_view text) {
  double count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  const std::string unit = absl::AsciiStrToLower(
      absl::StripAsciiWhitespace({end, static_cast<size_t>(text.data() + text.size() - end)}));
  const size_t power = unit.empty() ? 0 : std::string_view("bkmgt").find(unit[0]);
  const bool is_unit = unit.size() <= 1 || unit.substr(1) == "b" || unit.substr(1) == "ib";
  if (error != std::errc() || !std::isfinite(count) || power == std::string_view::npos ||
      !is_unit) {
    return BadArgument(OptionName{"memory"}, " needs a size such as 512M or 2G, not ",
                       Quoted(text));
  }
  const double bytes = std::ldexp(count, 10 * static_cast<int>(power));
  if (bytes < kLeastMemory) return TooLittle();
  return static_cast<size_t>(std::min(bytes, kMostMemory));
}

absl::StatusOr<MemoryBudget> MemoryBudget::Of(size_t memory) {
  if (memory == 0) return MemoryBudget(DefaultMemory());
  if (memory < kLeastMemory) return TooLittle();
  return MemoryBudget(memory);
}

}  // namespace docsim
