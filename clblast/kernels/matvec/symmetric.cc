// The variant for dense or packed symmetric matrices, where groups have many
// items.

#include <algorithm>
#include <cmath>

#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kSymmetric = {"matvec/symmetric",
#include "clblast/kernels/matvec/symmetric.cl.inc"
                                      ,
                                      {"ABREAST", "LINES", "ROWS"}};

}  // namespace

bool TrySymmetricMatvec(const Planner& planner, const MatvecProblem& problem) {
  const MatrixView& a = problem.a;
  const Index items = std::min<Index>(256, planner.parameters.matvec_down.wgs);
  if (items < 8 || !a.structure.Has(Structure::kMirrored) ||
      a.structure.IsBanded()) {
    return false;
  }
  const Index bytes = ValueBytes(planner.precision);
  const Index lines = FloorPowerOfTwo(std::sqrt(items / 4));
  const Index abreast = 4 * lines;
  const Index rows = 16 / bytes;
  const Index side = abreast * rows;
  const Index tiles = CeilDiv(a.rows, side);
  const Grid grid = {tiles * (tiles + 1) / 2, abreast * lines};
  if (side * (lines + abreast + 1) * bytes >=
          planner.device.local_memory_bytes ||
      !MatvecLauncher::Fits(planner, problem, tiles, /*in_place=*/false,
                            grid)) {
    return false;
  }
  MatvecLauncher launcher(planner, problem, tiles, /*in_place=*/false);
  launcher.Launch(
      ProgramKey(kSymmetric, planner.precision, {abreast, lines, rows}),
      "MatvecSymmetric", grid,
      {AsStored(a).layout(), problem.x.layout(), problem.y.layout()});
  launcher.Finish();
  return true;
}

}  // namespace clblast::internal
