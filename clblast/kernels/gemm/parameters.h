// GEMM's tuning parameters, under their classic names. docs/parameters.md says
// what each does in each variant.

#ifndef CLBLAST_KERNELS_GEMM_PARAMETERS_H_
#define CLBLAST_KERNELS_GEMM_PARAMETERS_H_

#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// "Xgemm": the kernel for large problems.
struct GemmParameters {
  // Users store these numbers: they never change.
  enum Variant : Index { kTiled = 0, kCpu = 1, kHopper = 2, kMma = 3 };

  // The one shape that the Hopper kernel of this precision has.
  static GemmParameters Hopper(Precision precision);
  // A tile for a grid of warps, each of which is 8 x 4 items.
  static GemmParameters Mma(Index rows, Index columns, Index depth,
                            Index row_warps, Index column_warps, Index stages);

  Index variant = kTiled;
  Index mwg = 1, nwg = 1, kwg = 1;  // The tile.
  Index mdimc = 1, ndimc = 1;       // The group.
  Index vwm = 1, vwn = 1;           // Vector widths.
  Index sa = 0, sb = 0;             // Stage A, B in local memory.
  Index gemmk = 0, kreg = 1;  // KREG: the depth if GEMMK = 1, or kMma's stages.
  // Checked, and otherwise ignored.
  Index mdima = 1, ndimb = 1, kwi = 1, strm = 0, strn = 0;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<GemmParameters>> Spaces(const DeviceInfo& device,
                                                   Precision precision);
};

// "XgemmDirect": the kernel for small and skinny problems.
struct DirectParameters {
  // Users store these numbers: they never change.
  enum Variant : Index { kPortable = 0, kCpu = 1 };

  // The CPU's kernel, which has no parameter but its vectors' width.
  static DirectParameters Cpu(Index lanes);

  Index variant = kPortable;
  Index wgd = 1;                 // The side of the tile.
  Index mdimcd = 1, ndimcd = 1;  // The group.
  Index vwmd = 1, vwnd = 1;      // Vector widths.
  // Checked, and otherwise ignored.
  Index mdimad = 1, ndimbd = 1, kwid = 1, pada = 1, padb = 1;
  // The largest group for the shapes that are derived from the square. It has
  // no public name, and so comes from the rule.
  Index max_items = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<DirectParameters>> Spaces(const DeviceInfo& device,
                                                     Precision precision);
};

// "GemmRoutine": the choice between the two.
struct GemmRoutineParameters {
  // Below its cube, m n k takes the direct kernel. Zero means never.
  Index min_indirect_size = 0;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<GemmRoutineParameters>> Spaces(
      const DeviceInfo& device, Precision precision);
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_PARAMETERS_H_
