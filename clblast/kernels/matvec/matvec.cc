#include "clblast/kernels/matvec/matvec.h"

#include "clblast/kernels/common/launch_blocks.h"
#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kRows = {"matvec/rows",
#include "clblast/kernels/matvec/rows.cl.inc"
                                 ,
                                 {"WGS", "WPT"}};

void AppendRows(const Planner& planner, const MatvecProblem& problem,
                bool in_place) {
  const MatvecParameters& p = planner.parameters.matvec;
  const ProgramKey program(kRows, planner.precision, {p.wgs, p.wpt});
  MatvecLauncher launcher(planner, problem, 1, in_place);
  ForEachLaunchBlock(
      problem.a.rows, 1, 1, {p.wgs * p.wpt, 1, p.wgs},
      [&](const LaunchBlock& block) {
        launcher.Launch(
            program, "MatvecRows", block.grid,
            {problem.a.Block(block.row, 0, block.rows, problem.a.columns)
                 .layout(),
             problem.x.layout(),
             problem.y.Slice(block.row, block.rows).layout()});
      });
  launcher.Finish();
}

void Append(const Planner& planner, const MatvecProblem& problem,
            bool in_place) {
  if (!TryCpuMatvec(planner, problem, in_place) &&
      !TryGeneralMatvec(planner, problem, in_place) &&
      !TrySymmetricMatvec(planner, problem) &&
      !TryTiledMatvec(planner, problem, in_place)) {
    AppendRows(planner, problem, in_place);
  }
}

}  // namespace

void AppendMatvec(const Planner& planner, const MatvecProblem& problem) {
  if (problem.alpha != 0.0) return Append(planner, problem, /*in_place=*/false);
  if (problem.beta == 1.0) return;
  MatvecProblem no_terms = problem;
  no_terms.a.columns = 0;
  AppendRows(planner, no_terms, /*in_place=*/false);
}

VectorView FirstColumn(const MatrixView& matrix) {
  return {{matrix.offset, matrix.rows, matrix.row_stride, kNoTable,
           matrix.structure.Has(Structure::kConjugated)},
          matrix.buffer};
}

void AppendMatvecInPlace(const Planner& planner, const MatrixView& a,
                         const VectorView& x) {
  // Results wait in scratch. If they do not all fit, those go first that no
  // other row needs.
  const Index rows =
      planner.plan.ScratchAvailable() / ValueBytes(planner.precision);
  const Index parts = CeilDiv(x.size, rows);
  for (Index part = 0; part < parts; ++part) {
    const Index first =
        (a.structure.upper == 0 ? parts - 1 - part : part) * rows;
    Append(
        planner,
        {1.0, a.Block(first, 0, rows, a.columns), x, 0.0, x.Slice(first, rows)},
        /*in_place=*/true);
  }
}

void AppendEveryMatvec(const Planner& planner) {
  const VectorView x = PlaceholderVector(64);
  const MatrixView general = PlaceholderMatrix(64, 64);
  MatrixView symmetric = general;
  symmetric.structure = {kUnbounded, 0, 0, Structure::kMirrored};
  MatrixView triangle = general;
  triangle.structure.upper = 0;
  for (const MatrixView& a : {general, general.Transposed(), triangle,
                              triangle.Transposed(), symmetric}) {
    AppendMatvec(planner, {1.0, a, x, 0.0, x});
  }

  AppendRows(planner, {1.0, general, x, 0.0, x}, /*in_place=*/false);
}

}  // namespace clblast::internal
