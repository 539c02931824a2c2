// The CPU's variant for a C of very few columns or rows.

#include <algorithm>

#include "clblast/kernels/gemm/cpu/thin.cl.h"
#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"

namespace clblast::internal {
namespace {

constexpr Source kThin(kThinCl, "LANES", "ROWS", "STRIP", "THIN", "DOWN");

constexpr Index kMaxLines = 8;

}  // namespace

struct CpuThinGemm : WithoutParameters<CpuThinGemm> {
  static constexpr GemmVariant::Traits kTraits = {
      GemmVariant::Role::kSpecialist, &Figures::vector_mflops};

  static std::vector<CpuThinGemm> Defaults(const GemmTarget& target) {
    // It stores vectors of its input's type, which split-K's must be too.
    if (!target.device.is_cpu || target.level != FallbackLevel::kFastest ||
        target.type.is_converted()) {
      return {};
    }
    return {{}};
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    const Index lines = std::min(problem.m(), problem.n());
    if (lines > kMaxLines || problem.c.type != problem.a.type ||
        problem.fusion || !problem.HasGeneralOperands() ||
        !problem.c.structure.IsGeneral()) {
      return kNever;
    }
    // In cycles. Each line goes through each stored column of the large
    // operand, whose last few elements fill no vector.
    constexpr double kPerEntry = 100, kPerCopied = 0.5, kPerVector = 1.7,
                     kPerSingle = 1.7;
    const MatrixView large = problem.LargeOperand();
    const MatrixView stored =
        large.IsColumnMajor() ? large : large.Transposed();
    const Index lanes = planner.Lanes(large.type),
                vectors = stored.rows / lanes;
    const double singles = kPerCopied * (stored.rows + stored.columns) +
                           kPerSingle * (stored.rows % lanes) * stored.columns;
    const double per_line =
        singles / large.type.parts() + kPerVector * vectors * stored.columns;
    return planner.figures().LaunchSeconds() +
           planner.CpuSeconds(large.type, (kPerEntry + lines * per_line) *
                                              problem.batch_count);
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const MatrixView large = problem.LargeOperand();
    const Index lanes = planner.Lanes(large.type),
                lines = std::min(problem.m(), problem.n());
    const Index strip = 8 / large.type.parts();
    // A strip stays in the first-level cache for every line.
    const Index max_rows = 32 * kKiB / (strip * large.type.value_bytes());
    const double cycles = 1.0 * large.rows * large.columns *
                          problem.batch_count * (lines + 2) / lanes;
    const Index tasks = TaskQueue::TasksFor(planner.CoresFor(cycles));
    // A deep product is shared out along k instead, and a batch by its entries.
    const bool shares_rows =
        large.columns <= 8 * large.rows && problem.batch_count == 1;
    const Index blocks =
        RoundUp(CeilDiv(large.rows, max_rows), shares_rows ? tasks : 1);
    const Index rows = RoundUp(CeilDiv(large.rows, blocks), 16);
    const Tiling tiling = {problem.IsTall() ? rows : lines,
                           problem.IsTall() ? lines : rows,
                           /*tile_k=*/16,
                           /*group_size=*/1,
                           /*tasks_to_fill=*/tasks,
                           /*min_split_k=*/max_rows};
    const ProgramKey program = kThin.Key(large.type, lanes, max_rows, strip,
                                         kMaxLines, large.IsColumnMajor());
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmThin",
                      TaskQueue(planner, launcher.tasks(), cycles),
                      Index{problem.IsTall()});
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    const MatrixView thin = square.c.Block(0, 0, square.m(), 2);
    for (const MatrixView& a : {square.a, square.a.Transposed()}) {
      Append(planner, {square.alpha, a, thin, square.beta, thin});
    }
  }
};

template const GemmVariant& VariantOf<CpuThinGemm>();

}  // namespace clblast::internal
