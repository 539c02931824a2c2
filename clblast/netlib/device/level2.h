// Level 2 on host memory. Routines that differ only in what the device does are
// one template, and `kRoutine` is the device's.

#ifndef CLBLAST_NETLIB_DEVICE_LEVEL2_H_
#define CLBLAST_NETLIB_DEVICE_LEVEL2_H_

#include "clblast/netlib/device/offload.h"

namespace clblast::netlib {

template <typename T>
Outcome Gemv(Layout layout, Transpose a_transpose, int m, int n, T alpha,
             const T* a, int a_ld, const T* x, int x_inc, T beta, T* y,
             int y_inc) {
  const bool is_plain = a_transpose == Transpose::kNo;
  return Offload(clblast::Gemv<T>, layout, a_transpose, Size{m}, Size{n}, alpha,
                 Times(alpha, Matrix(layout, m, n, a, a_ld)),
                 Times(alpha, Vector(is_plain ? n : m, x, x_inc)), beta,
                 Updated(alpha, beta, Vector(is_plain ? m : n, y, y_inc)));
}

template <typename T>
Outcome Gbmv(Layout layout, Transpose a_transpose, int m, int n, int kl, int ku,
             T alpha, const T* a, int a_ld, const T* x, int x_inc, T beta, T* y,
             int y_inc) {
  const bool is_plain = a_transpose == Transpose::kNo;
  return Offload(clblast::Gbmv<T>, layout, a_transpose, Size{m}, Size{n},
                 AtLeast(0, kl), AtLeast(0, ku), alpha,
                 Times(alpha, Band(layout, m, n, kl, ku, a, a_ld)),
                 Times(alpha, Vector(is_plain ? n : m, x, x_inc)), beta,
                 Updated(alpha, beta, Vector(is_plain ? m : n, y, y_inc)));
}

// And Hemv.
template <auto kRoutine, typename T>
Outcome Symv(Layout layout, Triangle triangle, int n, T alpha, const T* a,
             int a_ld, const T* x, int x_inc, T beta, T* y, int y_inc) {
  return Offload(kRoutine, layout, triangle, Size{n}, alpha,
                 Times(alpha, Triangular(layout, triangle, n, a, a_ld)),
                 Times(alpha, Vector(n, x, x_inc)), beta,
                 Updated(alpha, beta, Vector(n, y, y_inc)));
}

// And Hbmv.
template <auto kRoutine, typename T>
Outcome Sbmv(Layout layout, Triangle triangle, int n, int k, T alpha,
             const T* a, int a_ld, const T* x, int x_inc, T beta, T* y,
             int y_inc) {
  return Offload(kRoutine, layout, triangle, Size{n}, AtLeast(0, k), alpha,
                 Times(alpha, TriangularBand(layout, triangle, n, k, a, a_ld)),
                 Times(alpha, Vector(n, x, x_inc)), beta,
                 Updated(alpha, beta, Vector(n, y, y_inc)));
}

// And Hpmv.
template <auto kRoutine, typename T>
Outcome Spmv(Layout layout, Triangle triangle, int n, T alpha, const T* ap,
             const T* x, int x_inc, T beta, T* y, int y_inc) {
  return Offload(kRoutine, layout, triangle, Size{n}, alpha,
                 Times(alpha, Packed(n, ap)), Times(alpha, Vector(n, x, x_inc)),
                 beta, Updated(alpha, beta, Vector(n, y, y_inc)));
}

// And Trsv.
template <auto kRoutine, typename T>
Outcome Trmv(Layout layout, Triangle triangle, Transpose a_transpose,
             Diagonal diagonal, int n, const T* a, int a_ld, T* x, int x_inc) {
  return Offload(kRoutine, layout, triangle, a_transpose, diagonal, Size{n},
                 Triangular(layout, triangle, n, a, a_ld),
                 InPlace(Vector(n, x, x_inc)));
}

// And Tbsv.
template <auto kRoutine, typename T>
Outcome Tbmv(Layout layout, Triangle triangle, Transpose a_transpose,
             Diagonal diagonal, int n, int k, const T* a, int a_ld, T* x,
             int x_inc) {
  return Offload(kRoutine, layout, triangle, a_transpose, diagonal, Size{n},
                 AtLeast(0, k), TriangularBand(layout, triangle, n, k, a, a_ld),
                 InPlace(Vector(n, x, x_inc)));
}

// And Tpsv.
template <auto kRoutine, typename T>
Outcome Tpmv(Layout layout, Triangle triangle, Transpose a_transpose,
             Diagonal diagonal, int n, const T* ap, T* x, int x_inc) {
  return Offload(kRoutine, layout, triangle, a_transpose, diagonal, Size{n},
                 Packed(n, ap), InPlace(Vector(n, x, x_inc)));
}

// And Geru and Gerc.
template <auto kRoutine, typename T>
Outcome Ger(Layout layout, int m, int n, T alpha, const T* x, int x_inc,
            const T* y, int y_inc, T* a, int a_ld) {
  return Offload(kRoutine, layout, Size{m}, Size{n}, alpha, Vector(m, x, x_inc),
                 Vector(n, y, y_inc),
                 Updated(alpha, 1, Matrix(layout, m, n, a, a_ld)));
}

// And Her, whose alpha is real.
template <auto kRoutine, typename Alpha, typename T>
Outcome Syr(Layout layout, Triangle triangle, int n, Alpha alpha, const T* x,
            int x_inc, T* a, int a_ld) {
  return Offload(kRoutine, layout, triangle, Size{n}, alpha,
                 Vector(n, x, x_inc),
                 Updated(alpha, 1, Triangular(layout, triangle, n, a, a_ld)));
}

// And Hpr, whose alpha is real.
template <auto kRoutine, typename Alpha, typename T>
Outcome Spr(Layout layout, Triangle triangle, int n, Alpha alpha, const T* x,
            int x_inc, T* ap) {
  return Offload(kRoutine, layout, triangle, Size{n}, alpha,
                 Vector(n, x, x_inc), Updated(alpha, 1, Packed(n, ap)));
}

// And Her2.
template <auto kRoutine, typename T>
Outcome Syr2(Layout layout, Triangle triangle, int n, T alpha, const T* x,
             int x_inc, const T* y, int y_inc, T* a, int a_ld) {
  return Offload(kRoutine, layout, triangle, Size{n}, alpha,
                 Vector(n, x, x_inc), Vector(n, y, y_inc),
                 Updated(alpha, 1, Triangular(layout, triangle, n, a, a_ld)));
}

// And Hpr2.
template <auto kRoutine, typename T>
Outcome Spr2(Layout layout, Triangle triangle, int n, T alpha, const T* x,
             int x_inc, const T* y, int y_inc, T* ap) {
  return Offload(kRoutine, layout, triangle, Size{n}, alpha,
                 Vector(n, x, x_inc), Vector(n, y, y_inc),
                 Updated(alpha, 1, Packed(n, ap)));
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_LEVEL2_H_
