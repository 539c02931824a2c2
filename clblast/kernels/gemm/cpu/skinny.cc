// The CPU's variant for a large A of any type and a few columns, such as a
// language model's weights and tokens.

#include <algorithm>

#include "clblast/kernels/gemm/cpu/skinny.cl.h"
#include "clblast/kernels/gemm/decoding.h"
#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"

namespace clblast::internal {
namespace {

constexpr Source kSkinny(kSkinnyCl, "ROWS", "COLUMNS", "MAX_ROWS",
                         "STAGED_RUNS");

constexpr Index kRunLength = 16, kRunBytes = 64;
constexpr Index kMaxRows = 256;
constexpr Index kStagedBytes = 32 * kKiB;
// Each count is a program.
constexpr Index kColumnCounts[] = {1, 4, 8};

// The runs of sums that fill half of the vector registers.
Index RunsInRegisters(const DeviceInfo& device) {
  return device.VectorRegisters() * device.vector_bytes / kRunBytes / 2;
}

// The least that hold `n`, or the most that fit.
Index ColumnsFor(const DeviceInfo& device, Index n) {
  Index columns = 1;
  for (const Index count : kColumnCounts) {
    if (columns < n && count <= RunsInRegisters(device)) columns = count;
  }
  return columns;
}

double Cycles(const Planner& planner, const GemmProblem& problem) {
  // For a vector of A, beside half a cycle for each column. Each task stages B.
  const double per_vector =
      problem.a.type.bytes() == 1 || problem.a.type.has_blocks() ? 3 : 1.5;
  constexpr double kPerStaged = 1, kPerResult = 12;
  const Index columns = ColumnsFor(planner.device, problem.n());
  const double m = problem.m(), k = RoundUp(problem.k(), kRunLength);
  const double per_tile =
      m * k / planner.Lanes(kSingle) * (per_vector + 0.5 * columns) +
      columns *
          (CeilDiv(problem.m(), kMaxRows) * k * kPerStaged + m * kPerResult);
  return per_tile * CeilDiv(problem.n(), columns) * problem.batch_count;
}

}  // namespace

struct CpuSkinnyGemm : WithoutParameters<CpuSkinnyGemm> {
  static constexpr GemmVariant::Traits kTraits =
      DecodingTraits(&Figures::vector_mflops);

  static std::vector<CpuSkinnyGemm> Defaults(const GemmTarget& target) {
    if (!target.device.is_cpu || target.level != FallbackLevel::kFastest ||
        !MayDecode(target)) {
      return {};
    }
    return {{}};
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (!CanDecode(problem)) return kNever;
    return planner.figures().LaunchSeconds() +
           planner.CpuSeconds(kSingle, Cycles(planner, problem));
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Index columns = ColumnsFor(planner.device, problem.n());
    // The scales of the longest blocks take registers too.
    const Index most_rows = problem.a.type->block_length == kLongestBlock
                                ? planner.device.VectorRegisters() / 8
                                : 4;
    const Index rows = std::clamp<Index>(
        RunsInRegisters(planner.device) / columns, 1, most_rows);
    const Index cores = planner.CoresFor(Cycles(planner, problem));
    const Index blocks = RoundUp(CeilDiv(problem.m(), kMaxRows), cores);
    const Tiling tiling = {RoundUp(CeilDiv(problem.m(), blocks), rows),
                           columns,
                           /*tile_k=*/256,
                           /*group_size=*/1,
                           /*tasks_to_fill=*/cores,
                           /*min_split_k=*/4096};
    const ProgramKey program =
        kSkinny.Key(DecodingTypes(problem), rows, columns, kMaxRows,
                    kStagedBytes / kRunBytes / columns);
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmCpuSkinny", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    for (const Index columns : kColumnCounts) {
      const GemmProblem problem = FewColumnsOf(square, columns);
      if (CanDecode(problem)) Append(planner, problem);
    }
  }
};

template const GemmVariant& VariantOf<CpuSkinnyGemm>();

}  // namespace clblast::internal
