#include <algorithm>

#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

struct Axis {
  explicit Axis(Trial& t)
      : size(t.Size()),
        kernel(1 + t.Below(4)),
        pad(t.Below(3)),
        stride(1 + t.Below(3)),
        dilation(1 + t.Below(3)) {}

  size_t outputs() const {
    const size_t reach = dilation * (kernel - 1) + 1;
    return reach > size + 2 * pad ? 1 : (size + 2 * pad - reach) / stride + 1;
  }

  // In the padding, this wraps round to more than `size`.
  size_t Pixel(size_t output, size_t tap, bool flips) const {
    return output * stride + (flips ? kernel - 1 - tap : tap) * dilation - pad;
  }

  size_t size, kernel, pad, stride, dilation;
};

struct Geometry {
  explicit Geometry(Trial& t)
      : mode(t.Choose(
            {KernelMode::kCrossCorrelation, KernelMode::kConvolution})),
        channels(1 + t.Below(4)),
        y(t),
        x(t) {}

  size_t pixels() const { return channels * y.size * x.size; }
  size_t taps() const { return channels * y.kernel * x.kernel; }
  size_t positions() const { return y.outputs() * x.outputs(); }

  // Calls `visit` with each tap and output position that lies on a pixel.
  void ForEachTerm(const std::function<void(size_t tap, size_t position,
                                            size_t pixel)>& visit) const {
    const bool flips = mode == KernelMode::kConvolution;
    for (size_t tap = 0; tap < taps(); ++tap) {
      for (size_t position = 0; position < positions(); ++position) {
        const size_t row =
            y.Pixel(position / x.outputs(), tap / x.kernel % y.kernel, flips);
        const size_t column =
            x.Pixel(position % x.outputs(), tap % x.kernel, flips);
        const size_t channel = tap / x.kernel / y.kernel;
        if (row < y.size && column < x.size) {
          visit(tap, position, (channel * y.size + row) * x.size + column);
        }
      }
    }
  }

  template <typename Instances, typename... Rest>
  void Call(Trial& t, Instances instances, Rest... rest) const {
    t.Call(instances, mode, channels, y.size, x.size, y.kernel, x.kernel,
           MayBeZero{y.pad}, MayBeZero{x.pad}, y.stride, x.stride,
           MayBeZero{y.dilation}, MayBeZero{x.dilation}, rest...);
  }

  KernelMode mode;
  size_t channels;
  Axis y, x;
};

}  // namespace

void TryIm2col(Trial& t) {
  const Geometry g(t);
  const Plain image = t.Array('A', Role::kInput, g.pixels());
  const Plain col = t.Array('B', Role::kOutput, g.taps() * g.positions());
  t.Expect(0, [=](Reference& r) {
    std::fill_n(r(col), g.taps() * g.positions(), 0);
    g.ForEachTerm([&](size_t tap, size_t position, size_t pixel) {
      r(col)[tap * g.positions() + position] = r(image)[pixel];
    });
  });
  g.Call(t, SDCZH(Im2col), image, col);
}

void TryCol2im(Trial& t) {
  const Geometry g(t);
  const Plain image = t.Array('A', Role::kUpdated, g.pixels());
  const Plain col = t.Array('B', Role::kInput, g.taps() * g.positions());
  t.Expect(g.y.kernel * g.x.kernel, [=](Reference& r) {
    g.ForEachTerm([&](size_t tap, size_t position, size_t pixel) {
      r(image)[pixel] += r(col)[tap * g.positions() + position];
    });
  });
  g.Call(t, SDCZH(Col2im), col, image);
}

void TryConvgemm(Trial& t) {
  const Geometry g(t);
  const size_t kernels = t.Size(), count = 1 + t.Below(3);
  const Plain images = t.Array('A', Role::kInput, count * g.pixels());
  const Plain weights = t.Array('B', Role::kInput, kernels * g.taps());
  const Plain results =
      t.Array('C', Role::kOutput, count * kernels * g.positions());
  t.Expect(g.taps(), [=](Reference& r) {
    Complex* const sums = r(results);
    const Complex* const factors = r(weights);
    const Complex* const pixels = r(images);
    std::fill_n(sums, count * kernels * g.positions(), 0);
    g.ForEachTerm([&](size_t tap, size_t position, size_t pixel) {
      for (size_t map = 0; map < count * kernels; ++map) {
        sums[map * g.positions() + position] +=
            factors[map % kernels * g.taps() + tap] *
            pixels[map / kernels * g.pixels() + pixel];
      }
    });
  });
  g.Call(t, SDH(Convgemm), kernels, BatchCount{count}, images, weights,
         results);
}

}  // namespace clblast::testing
