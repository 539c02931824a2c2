#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

Index ScratchBytes(const Planner& planner, const MatvecProblem& problem,
                   Index slices, bool in_place) {
  if (slices == 1 && !in_place) return 0;
  return slices * problem.y.size * ValueBytes(planner.precision);
}

}  // namespace

MatrixView AsStored(const MatrixView& a) {
  if (a.IsColumnMajor()) return a;
  return a.structure.Has(Structure::kHermitian) ? a.Transposed().Conjugated()
                                                : a.Transposed();
}

MatvecLauncher::MatvecLauncher(const Planner& planner,
                               const MatvecProblem& problem, Index slices,
                               bool in_place)
    : planner_(planner),
      problem_(problem),
      scope_(planner.plan),
      slices_{-1, slices} {
  const Index bytes = ScratchBytes(planner, problem, slices, in_place);
  if (bytes > 0) slices_.first_byte = planner.plan.AllocateScratch(bytes, 1);
}

bool MatvecLauncher::Fits(const Planner& planner, const MatvecProblem& problem,
                          Index slices, bool in_place, const Grid& grid) {
  return grid.groups <= Grid::kMaxItems / grid.group_size &&
         ScratchBytes(planner, problem, slices, in_place) <=
             planner.plan.ScratchAvailable();
}

void MatvecLauncher::Launch(const ProgramKey& program, const char* kernel,
                            const Grid& grid, MatvecLayout layout) {
  const bool writes_y = slices_.first_byte < 0;
  layout.partial_sums = slices_.first_byte;
  planner_.plan.Add(program, kernel, grid)
      .Arguments(problem_.a.buffer, problem_.x.buffer,
                 Written{writes_y ? problem_.y.buffer : Buffer::Scratch()},
                 layout, problem_.alpha, problem_.beta);
}

void MatvecLauncher::Finish() {
  if (slices_.first_byte < 0) return;
  const VectorView& y = problem_.y;
  AppendSumSlices(planner_, slices_, problem_.alpha, problem_.beta,
                  ColumnMajor(y.buffer, y.offset, 1, y.size, y.stride));
}

}  // namespace clblast::internal
