#include "base/simd.h"

#include <cstdlib>
#include <string_view>

namespace docsim {
namespace {

SimdTarget BestTarget() {
#if defined(__x86_64__)
  __builtin_cpu_init();
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") ||
      !__builtin_cpu_supports("fma")) {
    return SimdTarget::kPortable;
  }
  return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                 __builtin_cpu_supports("avx512bw")
             ? SimdTarget::kAvx512
             : SimdTarget::kAvx2;
#else
  return SimdTarget::kPortable;
#endif
}

SimdTarget AllowedTarget(SimdTarget best) {
  const char* variable = std::getenv("DOCSIM_SIMD");
  const std::string_view name = variable == nullptr ? "" : variable;
  if (name == "portable") return SimdTarget::kPortable;
  return name == "avx2" && best == SimdTarget::kAvx512 ? SimdTarget::kAvx2 : best;
}

}  // namespace

SimdTarget ChosenSimdTarget() {
  static const SimdTarget target = AllowedTarget(BestTarget());
  return target;
}

}  // namespace docsim
