
#ifndef CLBLAST_KERNELS_MATVEC_PARAMETERS_H_
#define CLBLAST_KERNELS_MATVEC_PARAMETERS_H_
#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// "Xgemv": banded and small matrices. Each of `wgs` items has `wpt` rows.
struct MatvecParameters {
  Index wgs = 1;
  Index wpt = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<MatvecParameters>> Spaces(const DeviceInfo& device,
                                                     Precision precision);
};

// "XgemvFast": the results run down the stored columns, as they do for
// symmetric matrices too. Each of `wgs` items has `wpt` rows, in vectors of
// `vw`.
struct MatvecDownParameters {
  Index wgs = 1;
  Index wpt = 1;
  Index vw = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<MatvecDownParameters>> Spaces(
      const DeviceInfo& device, Precision precision);
};

// "XgemvFastRot": each stored column gives a result. A group of `wgs` items
// sums `wpt` of them at a time, in vectors of `vw`.
struct MatvecAcrossParameters {
  Index wgs = 1;
  Index wpt = 1;
  Index vw = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<MatvecAcrossParameters>> Spaces(
      const DeviceInfo& device, Precision precision);
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MATVEC_PARAMETERS_H_
