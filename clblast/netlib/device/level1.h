// Level 1 on host memory. A result keeps its value if a vector is empty.

#ifndef CLBLAST_NETLIB_DEVICE_LEVEL1_H_
#define CLBLAST_NETLIB_DEVICE_LEVEL1_H_

#include <cmath>
#include <complex>
#include <vector>

#include "clblast/netlib/device/offload.h"

namespace clblast::netlib {

template <typename T>
using RealOf = decltype(std::abs(T{}));

// For the routines that take (n, x, y, scalars...) and write x or y. An output
// with an increment of 0 is one element, which each step passes to the next.
template <typename Routine, typename... Scalars>
Outcome OffloadPair(Routine routine, int n, Strided x, Strided y,
                    const Scalars&... scalars) {
  const auto is_carried = [](const Strided& vector) {
    return vector.is_written && vector.region.stride == 0;
  };
  const bool carries_x = is_carried(x);
  const bool carries_y = is_carried(y);
  if (carries_x) x.region.lines = 1;
  if (carries_y) y.region.lines = 1;
  const auto in_steps = [=](size_t count, cl_mem x_buffer, size_t, size_t,
                            cl_mem y_buffer, size_t, size_t, auto... rest) {
    const size_t step = carries_x || carries_y ? 1 : count;
    StatusCode status = StatusCode::kSuccess;
    for (size_t i = 0; i < count && status == StatusCode::kSuccess; i += step) {
      status = routine(step, x_buffer, carries_x ? 0 : i, 1, y_buffer,
                       carries_y ? 0 : i, 1, rest...);
    }
    return status;
  };
  return OffloadUnchecked(in_steps, Size{n}, x, y, scalars...);
}

template <typename T>
Outcome Rotg(T* sa, T* sb, T* sc, T* ss) {
  return OffloadUnchecked(
      clblast::Rotg<T>, InPlace(Elements(sa, 1)), InPlace(Elements(sb, 1)),
      Overwritten(Elements(sc, 1)), Overwritten(Elements(ss, 1)));
}

// The device has no such routine. `long double` has room for the squares.
template <typename T>
Outcome ComplexRotg(T* sa, const T* sb, RealOf<T>* sc, T* ss) {
  const std::complex<long double> a = *sa;
  const std::complex<long double> b = *sb;
  if (b == 0.0L) {
    *sc = 1;
    *ss = 0;
    return Outcome::Done();
  }
  const long double norm = std::hypot(std::abs(a), std::abs(b));
  const std::complex<long double> phase = a == 0.0L ? 1 : a / std::abs(a);
  *sc = std::abs(a) / norm;
  *ss = T(phase * std::conj(b) / norm);
  *sa = T(phase * norm);
  return Outcome::Done();
}

template <typename T>
Outcome Rotmg(T* sd1, T* sd2, T* sx1, T sy1, T* sparam) {
  return OffloadUnchecked(clblast::Rotmg<T>, InPlace(Elements(sd1, 1)),
                          InPlace(Elements(sd2, 1)), InPlace(Elements(sx1, 1)),
                          Elements(&sy1, 1), InPlace(Elements(sparam, 5)));
}

// A real rotation turns real and imaginary parts alike.
template <typename T>
Outcome Rot(int n, T* x, int x_inc, T* y, int y_inc, RealOf<T> cos,
            RealOf<T> sin) {
  const auto rot = [](size_t count, cl_mem x_buffer, size_t x_offset, size_t,
                      cl_mem y_buffer, size_t y_offset, size_t, auto... rest) {
    constexpr size_t kParts = std::is_floating_point_v<T> ? 1 : 2;
    return clblast::Rot<RealOf<T>>(kParts * count, x_buffer, kParts * x_offset,
                                   1, y_buffer, kParts * y_offset, 1, rest...);
  };
  return OffloadPair(rot, n, InPlace(Vector(n, x, x_inc)),
                     InPlace(Vector(n, y, y_inc)), cos, sin);
}

template <typename T>
Outcome Rotm(int n, T* x, int x_inc, T* y, int y_inc, const T* sparam) {
  return OffloadPair(clblast::Rotm<T>, n, InPlace(Vector(n, x, x_inc)),
                     InPlace(Vector(n, y, y_inc)), Elements(sparam, 5));
}

template <typename T>
Outcome Swap(int n, T* x, int x_inc, T* y, int y_inc) {
  return OffloadPair(clblast::Swap<T>, n, InPlace(Vector(n, x, x_inc)),
                     InPlace(Vector(n, y, y_inc)));
}

template <typename T>
Outcome Copy(int n, const T* x, int x_inc, T* y, int y_inc) {
  return OffloadPair(clblast::Copy<T>, n, Vector(n, x, x_inc),
                     Overwritten(Vector(n, y, y_inc)));
}

template <typename T>
Outcome Axpy(int n, T alpha, const T* x, int x_inc, T* y, int y_inc) {
  const auto axpy = [alpha](size_t count, auto... rest) {
    return clblast::Axpy<T>(count, alpha, rest...);
  };
  return OffloadPair(axpy, n, Vector(n, x, x_inc),
                     Updated(alpha, 1, Vector(n, y, y_inc)));
}

// Most routines of one vector take it as empty unless it runs forwards.
inline Size ForwardSize(int n, int inc) { return {inc > 0 ? n : 0}; }

template <typename T>
Outcome Scal(int n, T alpha, T* x, int x_inc) {
  return OffloadUnchecked(clblast::Scal<T>, ForwardSize(n, x_inc), alpha,
                          InPlace(Vector(n, x, x_inc)));
}

template <typename T>
Outcome RealScal(int n, RealOf<T> alpha, T* x, int x_inc) {
  const auto scal = [](size_t count, auto... rest) {
    return clblast::Scal<RealOf<T>>(2 * count, rest...);
  };
  return OffloadUnchecked(scal, ForwardSize(n, x_inc), alpha,
                          InPlace(Vector(n, x, x_inc)));
}

// `kRoutine` is the device's Dot, Dotu or Dotc.
template <auto kRoutine, typename T>
Outcome Dot(int n, const T* x, int x_inc, const T* y, int y_inc, T* result) {
  return OffloadUnchecked(kRoutine, Size{n}, Overwritten(Elements(result, 1)),
                          Vector(n, x, x_inc), Vector(n, y, y_inc));
}

inline std::vector<double> Widened(int n, const float* x, int inc) {
  const int64_t first = inc < 0 ? (1 - int64_t{n}) * inc : 0;
  std::vector<double> wide(std::max(n, 0));
  for (int64_t i = 0; i < n; ++i) wide[i] = x[first + i * inc];
  return wide;
}

inline Outcome Dsdot(int n, const float* x, int x_inc, const float* y,
                     int y_inc, double* result) {
  return Dot<clblast::Dot<double>>(n, Widened(n, x, x_inc).data(), 1,
                                   Widened(n, y, y_inc).data(), 1, result);
}

inline Outcome Sdsdot(int n, float alpha, const float* x, int x_inc,
                      const float* y, int y_inc, float* result) {
  double dot = 0;
  Outcome outcome = Dsdot(n, x, x_inc, y, y_inc, &dot);
  *result = alpha + dot;
  return outcome;
}

template <typename T>
Outcome Nrm2(int n, const T* x, int x_inc, RealOf<T>* result) {
  return OffloadUnchecked(clblast::Nrm2<T>, Size{n},
                          Overwritten(Elements(result, 1)),
                          Vector(n, x, x_inc));
}

// `kRoutine` is the device's Asum or Sum.
template <auto kRoutine, typename T>
Outcome Total(int n, const T* x, int x_inc, RealOf<T>* result) {
  T total = 0;
  Outcome outcome =
      OffloadUnchecked(kRoutine, ForwardSize(n, x_inc),
                       Overwritten(Elements(&total, 1)), Vector(n, x, x_inc));
  *result = std::real(total);
  return outcome;
}

// `kRoutine` is the device's Amax, Amin, Max or Min. The result counts from 1.
template <auto kRoutine, typename T>
Outcome Find(int n, const T* x, int x_inc, int* result) {
  int index = -1;
  Outcome outcome =
      OffloadUnchecked(kRoutine, ForwardSize(n, x_inc),
                       Overwritten(Elements(&index, 1)), Vector(n, x, x_inc));
  *result = index + 1;
  return outcome;
}

template <typename T>
Outcome Abs1(const T* z, RealOf<T>* result) {
  *result = std::abs(z->real()) + std::abs(z->imag());
  return Outcome::Done();
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_LEVEL1_H_
