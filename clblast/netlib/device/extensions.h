// CLBlast's routines beyond BLAS, on host memory.

#ifndef CLBLAST_NETLIB_DEVICE_EXTENSIONS_H_
#define CLBLAST_NETLIB_DEVICE_EXTENSIONS_H_

#include <algorithm>
#include <cstdint>

#include "clblast/netlib/device/offload.h"

namespace clblast::netlib {

template <typename T>
Outcome Had(int n, T alpha, const T* x, int x_inc, const T* y, int y_inc,
            T beta, T* z, int z_inc) {
  return Offload(clblast::Had<T>, Size{n}, alpha,
                 Times(alpha, Vector(n, x, x_inc)),
                 Times(alpha, Vector(n, y, y_inc)), beta,
                 Updated(alpha, beta, Vector(n, z, z_inc)));
}

template <typename T>
Outcome Omatcopy(Layout layout, Transpose a_transpose, int m, int n, T alpha,
                 const T* a, int a_ld, T* b, int b_ld) {
  return Offload(clblast::Omatcopy<T>, layout, a_transpose, Size{m}, Size{n},
                 alpha, Times(alpha, Matrix(layout, m, n, a, a_ld)),
                 Overwritten(Matrix(layout, a_transpose, m, n, b, b_ld)));
}

// How many places a kernel has along one axis of an image.
inline int64_t Places(int64_t size, int64_t kernel, int64_t pad, int64_t stride,
                      int64_t dilation) {
  const int64_t room = size + 2 * pad - (dilation * (kernel - 1) + 1);
  return room < 0 || stride < 1 ? 1 : room / stride + 1;
}

// Saturates, at a size that no device has.
template <typename... Factors>
int64_t Product(Factors... factors) {
  return std::clamp((1.0 * ... * factors), 0.0, 0x1p53);
}

// Im2col, or with `kAddsToImage` its reverse.
template <bool kAddsToImage, typename T>
Outcome Convert(KernelMode kernel_mode, int channels, int height, int width,
                int kernel_h, int kernel_w, int pad_h, int pad_w, int stride_h,
                int stride_w, int dilation_h, int dilation_w, const T* from,
                T* to) {
  // Programs built with CLBlast's header pass 141 for cross-correlation.
  if (kernel_mode != KernelMode::kConvolution) {
    kernel_mode = KernelMode::kCrossCorrelation;
  }
  const int64_t im_size = Product(channels, height, width);
  const int64_t col_size =
      Product(channels, kernel_h, kernel_w,
              Places(height, kernel_h, pad_h, stride_h, dilation_h),
              Places(width, kernel_w, pad_w, stride_w, dilation_w));
  return Offload(kAddsToImage ? clblast::Col2im<T> : clblast::Im2col<T>,
                 kernel_mode, Size{channels}, Size{height}, Size{width},
                 Size{kernel_h}, Size{kernel_w}, AtLeast(0, pad_h),
                 AtLeast(0, pad_w), AtLeast(1, stride_h), AtLeast(1, stride_w),
                 AtLeast(1, dilation_h), AtLeast(1, dilation_w),
                 Elements(from, kAddsToImage ? col_size : im_size),
                 kAddsToImage ? InPlace(Elements(to, im_size))
                              : Overwritten(Elements(to, col_size)));
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_EXTENSIONS_H_
