// The calls that are timed to tune each kernel: real routines, on operands of
// small integers, so that every right candidate gives the same result.

#ifndef CLBLAST_TUNING_WORKLOADS_H_
#define CLBLAST_TUNING_WORKLOADS_H_

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "absl/strings/string_view.h"
#include "clblast/core/argument.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// A kernel uses the sizes that its routine has: a vector is n long, and a solve
// has n unknowns and m right-hand sides.
struct Shape {
  std::size_t m = 1;
  std::size_t n = 1;
  std::size_t k = 1;
};

struct WorkloadOptions {
  Scalar alpha = 1;
  Scalar beta = 0;
  // For Xconvgemm, in place of a shape.
  ConvolutionArgument geometry = {
      KernelMode::kCrossCorrelation, 32, 64, 64, 3, 3, 1, 1, 1, 1, 1, 1};
  std::size_t num_kernels = 32;
  std::size_t batch_count = 8;
};

// One call on the buffers a, b and c, of which it writes c.
struct Workload {
  // The diagonals on each side of a band's main one.
  static constexpr std::size_t kBandWidth = 8;

  struct Buffers {
    BufferArgument a, b, c;
  };

  std::array<double, 3> elements;
  std::function<absl::Status(const Planner&, const Buffers&)> plan;
  // If not zero, `a` is a triangle of this side, for which solutions are exact.
  std::size_t triangle_side = 0;
};

Workload WorkloadOf(absl::string_view kernel, const Shape& shape,
                    const WorkloadOptions& options);

// Changes the other kernels' parameters so that the workload uses this
// kernel's.
void RouteTo(absl::string_view kernel, Parameters& parameters);

// What matters to most users: sizes that fill the device, or for the direct
// kernel and the threshold, small ones.
std::vector<Shape> DefaultShapes(absl::string_view kernel,
                                 const DeviceInfo& device);

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_WORKLOADS_H_
