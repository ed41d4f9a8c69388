#ifndef DOCSIM_BASE_SIMD_H_
#define DOCSIM_BASE_SIMD_H_

// Run-time dispatch for Highway code. Include this before any Highway header.
//
// Highway's own dispatcher lives in libhwy, whose initialiser calibrates a timer for 3 ms in every
// process. So only its headers are used, and the choice is made here.

// Without vectors, plain scalar code is several times as fast as emulated ones.
#define HWY_BROKEN_EMU128 1

#if defined(__x86_64__)
#define HWY_DISABLED_TARGETS ~(HWY_AVX3 | HWY_AVX2 | HWY_SCALAR)
#define HWY_COMPILE_ALL_ATTAINABLE
#else
// What every processor of the kind has: NEON on ARM64. SVE's vectors could not be members.
#define HWY_COMPILE_ONLY_STATIC
#endif

namespace docsim {

enum class SimdTarget { kPortable, kAvx2, kAvx512 };

// The best that this processor has, unless DOCSIM_SIMD=portable or avx2 names a lesser one.
SimdTarget ChosenSimdTarget();

template <typename Function, typename Avx2, typename Avx512>
Function ChooseForTarget(Function portable, Avx2 avx2, Avx512 avx512) {
  Function chosen = nullptr;
  if (ChosenSimdTarget() == SimdTarget::kAvx2) chosen = avx2;
  if (ChosenSimdTarget() == SimdTarget::kAvx512) chosen = avx512;
  return chosen != nullptr ? chosen : portable;
}

}  // namespace docsim

// The version of a per-target function to call. For use under HWY_ONCE.
#define DOCSIM_DISPATCH(function)                                                      \
  ::docsim::ChooseForTarget(&HWY_STATIC_DISPATCH(function), HWY_CHOOSE_AVX2(function), \
                            HWY_CHOOSE_AVX3(function))

#endif  // DOCSIM_BASE_SIMD_H_
