
#ifndef CLBLAST_KERNELS_SOLVE_PARAMETERS_H_
#define CLBLAST_KERNELS_SOLVE_PARAMETERS_H_
#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// "TrsvRoutine": the unknowns that are found at a time.
struct VectorSolveParameters {
  Index block_size = 1;
  Index group_size = 1;  // It has no public name, and so comes from the rule.

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<VectorSolveParameters>> Spaces(
      const DeviceInfo& device, Precision precision);
};

// "Invert": TRSM's diagonal blocks, which we solve and never invert. The group
// has at most `group_x` times `group_y` items.
struct MatrixSolveParameters {
  Index block_size = 1;
  Index local_pad = 0;  // Ignored.
  Index group_x = 1;
  Index group_y = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<MatrixSolveParameters>> Spaces(
      const DeviceInfo& device, Precision precision);
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_SOLVE_PARAMETERS_H_
