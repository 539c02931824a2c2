// Unrolls images into matrices with a row for each output position and a column
// for each tap (channel, y, x) of a convolution, and rolls them back.

#ifndef CLBLAST_KERNELS_PACK_CONVOLUTION_H_
#define CLBLAST_KERNELS_PACK_CONVOLUTION_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// One direction of a convolution. Kernels get this as it is.
struct ConvolutionAxis {
  Index size;
  Index taps;
  Index pad;
  Index stride;
  Index dilation;
  Index outputs;
};

struct Convolution {
  Index channels;
  Index flips;  // 1 if the taps are reversed on both axes.
  ConvolutionAxis y;
  ConvolutionAxis x;

  Index pixels() const { return y.size * x.size; }
  Index positions() const { return y.outputs * x.outputs; }
  Index taps() const { return channels * y.taps * x.taps; }
};

// Images are pixels x channels. `unrolled` gets the rows from `first_position`
// on, for each entry of a batch.
void AppendIm2col(const Planner& planner, const Convolution& convolution,
                  const MatrixView& images, const MatrixView& unrolled,
                  Index first_position = 0, Index batch_count = 1);

// Adds each element of `unrolled` to the pixel that it would have come from.
void AppendCol2im(const Planner& planner, const Convolution& convolution,
                  const MatrixView& unrolled, const MatrixView& image);

// Follows the product of the unrolled images and `filters`, and takes out of
// `results` the NaNs that came of multiplying the padding.
void AppendRecomputeBorders(const Planner& planner,
                            const Convolution& convolution,
                            const MatrixView& images, const MatrixView& filters,
                            const MatrixView& results, Index batch_count);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PACK_CONVOLUTION_H_
