// A call's arguments, where the processor's calling convention put them. The
// library looks at a call only through this, and so never changes one.

#ifndef CLBLAST_NETLIB_FRAME_H_
#define CLBLAST_NETLIB_FRAME_H_

#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

namespace clblast::netlib {

// host/trampolines.cc fills it, and knows its layout.
struct Frame {
#ifdef __x86_64__
  static constexpr size_t kIntegerRegisters = 6;
#else
  static constexpr size_t kIntegerRegisters = 8;
#endif

  // The argument at `index` among the integers and pointers, or among the
  // floating-point values. BLAS has too few of those to need the stack.
  template <typename T>
  T Get(size_t index) const {
    const uint64_t* word = nullptr;
    if constexpr (std::is_floating_point_v<T>) {
      word = floats[index];
    } else {
      word = index < kIntegerRegisters ? &integers[index]
                                       : &stack[index - kIntegerRegisters];
    }
    T value;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
    std::memcpy(&value, word, sizeof value);
    return value;
  }

  // These set the function's value, as C and gfortran return it.
  void Return(int value) { integers[0] = value; }
  void Return(float value) { std::memcpy(floats[0], &value, sizeof value); }
  void Return(double value) { std::memcpy(floats[0], &value, sizeof value); }
  template <typename Real>
  void Return(std::complex<Real> value) {
    const Real parts[] = {value.real(), value.imag()};
    // x86-64 has both parts of a complex float in the first register, and Arm
    // has one in each. This serves both.
    std::memcpy(floats[0], parts, sizeof parts);
    std::memcpy(floats[1], &parts[1], sizeof parts[1]);
  }

  uint64_t integers[8];
  uint64_t floats[8][2];
  const uint64_t* stack;
  const void* return_address;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_FRAME_H_
