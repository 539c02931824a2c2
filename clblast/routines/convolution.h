// Routines on images.

#ifndef CLBLAST_ROUTINES_CONVOLUTION_H_
#define CLBLAST_ROUTINES_CONVOLUTION_H_

#include "absl/status/status.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

absl::Status PlanIm2col(const Planner& planner,
                        const ConvolutionArgument& geometry,
                        const ArrayArgument& im, const ArrayArgument& col);
absl::Status PlanCol2im(const Planner& planner,
                        const ConvolutionArgument& geometry,
                        const ArrayArgument& col, const ArrayArgument& im);
absl::Status PlanConvgemm(const Planner& planner,
                          const ConvolutionArgument& geometry,
                          size_t num_kernels, size_t batch_count,
                          const ArrayArgument& im, const ArrayArgument& kernel,
                          const ArrayArgument& result);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_CONVOLUTION_H_
