// What native kernels share: vectors, strided matrices, and the choice of the
// code for a precision and a processor.

#ifndef CLBLAST_KERNELS_COMMON_NATIVE_H_
#define CLBLAST_KERNELS_COMMON_NATIVE_H_

#include <type_traits>
#include <utility>

#include "clblast/core/native_kernel.h"
#include "clblast/kernels/planner.h"

#ifdef __x86_64__
#define CLBLAST_X86_TARGET(names) gnu::target(names)
#define CLBLAST_X86_SUPPORTS(name) __builtin_cpu_supports(name)
#else
#define CLBLAST_X86_TARGET(names)
#define CLBLAST_X86_SUPPORTS(name) false
#endif

namespace clblast::internal {

// How much sooner a native kernel starts than a launch with arguments does.
constexpr double kNativeLeadCycles = 12000;

template <typename Real, int kLanes>
struct VectorOf {
  using Type [[gnu::vector_size(kLanes * sizeof(Real))]] = Real;
};
template <typename Real>
struct VectorOf<Real, 1> {
  using Type = Real;
};
template <typename Real, int kLanes>
using Lanes = typename VectorOf<Real, kLanes>::Type;

template <typename Real, int kLanes>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
  Lanes<Real, kLanes> lanes;
};

// The vector that starts at any Real. No function takes or returns a vector
// itself, because the way to pass one depends on the instruction set.
template <int kLanes, typename Real>
Unaligned<Real, kLanes>& VectorAt(Real* first) {
  return *reinterpret_cast<Unaligned<Real, kLanes>*>(first);
}

template <typename Real>
struct StridedMatrix {
  Real& operator()(Index row, Index column) const {
    return data[row * row_stride + column * column_stride];
  }
  StridedMatrix From(Index row, Index column) const {
    return {&(*this)(row, column), row_stride, column_stride};
  }

  Real* data;
  Index row_stride;
  Index column_stride;
};

template <typename Body, int... kIndices>
void Unroll(const Body& body, std::integer_sequence<int, kIndices...>) {
  (body(std::integral_constant<int, kIndices>()), ...);
}

// Calls `body` with each constant below `kCount`. GCC unrolls a loop too late
// to keep its arrays in registers.
template <int kCount, typename Body>
void Unroll(const Body& body) {
  Unroll(body, std::make_integer_sequence<int, kCount>());
}

// Run() inlines all of `loops`, and compiles it for registers of `kBytes`.
template <int kBytes>
struct WithRegisters;
template <>
struct WithRegisters<32> {
  template <typename Loops>
  [[gnu::noinline, gnu::flatten, CLBLAST_X86_TARGET("avx2,fma")]] static void
  Run(Loops loops) {
    loops();
  }
};
template <>
struct WithRegisters<64> {
  template <typename Loops>
  [[gnu::noinline, gnu::flatten,
    CLBLAST_X86_TARGET("avx512vl,fma")]] static void
  Run(Loops loops) {
    loops();
  }
};

// `Kernel<Real, kRegisterBytes>::Run`, or null if there is none for this
// driver, precision or processor.
template <template <typename Real, int kRegisterBytes> class Kernel,
          int kWidest = 32>
NativeKernel NativeKernelFor(const Planner& planner) {
  const bool is_double = planner.precision == Precision::kDouble;
  if (planner.device.native_kernels == DeviceInfo::NativeKernels::kNone ||
      (!is_double && planner.precision != Precision::kSingle)) {
    return nullptr;
  }
  if (planner.device.vector_bytes >= 64 && CLBLAST_X86_SUPPORTS("avx512vl")) {
    return is_double ? Kernel<double, kWidest>::Run
                     : Kernel<float, kWidest>::Run;
  }
  if (CLBLAST_X86_SUPPORTS("avx2") && CLBLAST_X86_SUPPORTS("fma")) {
    return is_double ? Kernel<double, 32>::Run : Kernel<float, 32>::Run;
  }
  return nullptr;
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_COMMON_NATIVE_H_
