// The four classic sets of copy parameters. All of them shape one kernel.

#ifndef CLBLAST_KERNELS_PACK_PARAMETERS_H_
#define CLBLAST_KERNELS_PACK_PARAMETERS_H_

#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// A group of dim_x by dim_y items, each with work_x by work_y elements.
struct CopyShape {
  Index dim_x = 1;
  Index dim_y = 1;
  Index work_x = 1;
  Index work_y = 1;

  Index tile_rows() const { return dim_x * work_x; }
  Index tile_columns() const { return dim_y * work_y; }
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<CopyShape>> Spaces(const DeviceInfo& device,
                                              Precision precision);
};

// A square CopyShape whose tile passes through local memory.
struct TransposeShape {
  Index dim = 1;
  Index work = 1;
  Index padding = 0;

  CopyShape AsCopy() const { return {dim, dim, work, work}; }
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<TransposeShape>> Spaces(const DeviceInfo& device,
                                                   Precision precision);
};

// "Copy": matrices of whole tiles.
struct CopyParameters : CopyShape {
  std::vector<Field> Fields();
};

// "Pad": matrices with edges.
struct PadParameters : CopyShape {
  std::vector<Field> Fields();
};

// "Transpose": matrices of whole tiles.
struct TransposeParameters : TransposeShape {
  Index shuffle = 0;  // Ignored.

  std::vector<Field> Fields();
};

// "Padtranspose": matrices with edges.
struct PadTransposeParameters : TransposeShape {
  std::vector<Field> Fields();
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PACK_PARAMETERS_H_
