// The CPU's variant that does not pack, for operands that stay in the cache.

#include <optional>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/product/cpu_small.h"

namespace clblast::internal {

struct CpuDirectGemm {
  static constexpr GemmVariant::Traits kTraits = {
      GemmVariant::Role::kSpecialist, &Figures::vector_mflops, /*number=*/1};
  // Beyond this cube, strided reads lose more than packing would cost.
  static constexpr Index kMaxSide = 256;

  static std::vector<CpuDirectGemm> Defaults(const GemmTarget& target) {
    if (!target.device.is_cpu || target.level != FallbackLevel::kFastest) {
      return {};
    }
    return {{NativeLanes(target.device, target.type)}};
  }

  static std::vector<Space<CpuDirectGemm>> Spaces(const GemmTarget& target) {
    return {{{{NativeLanes(target.device, target.type)}},
             [](const auto& v) { return CpuDirectGemm{v[0]}; }}};
  }

  std::vector<Field> Fields() { return {{"vector_m", &vector_m}}; }

  void Check(ParameterRules& rules) const {
    rules.Require(rules.device.is_cpu, "this variant is for CPU devices");
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    const std::optional<Index>& threshold =
        planner.parameters.gemm.min_indirect_size;
    const double side = threshold.value_or(kMaxSide);
    const bool is_small =
        1.0 * problem.m() * problem.n() * problem.k() < side * side * side;
    if (problem.batch_count > 1 || problem.fusion ||
        !(is_small || (!threshold && StreamsB(planner, problem)))) {
      return kNever;
    }
    return CpuSmallSeconds(planner, ProductOf(problem));
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    AppendCpuSmall(planner, ProductOf(problem));
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    const MatrixView two = square.a.Block(0, 0, 2, 2);
    for (const MatrixView& a : {two, two.Transposed()}) {
      const GemmProblem problem = {square.alpha, a, two, square.beta, two};
      if (Seconds(planner, problem) != kNever) Append(planner, problem);
    }
  }

  // If C is one tile tall, B is read once. Packing would only cut up its runs
  // along k, and the core's prefetcher does best with long ones.
  bool StreamsB(const Planner& planner, const GemmProblem& problem) const {
    const Index vectors = TileVectors(planner.device, problem.a.type);
    return problem.a.row_stride == 1 && problem.b.row_stride == 1 &&
           problem.m() <= vectors * vector_m && problem.m() < problem.n() &&
           problem.k() > kMaxSide;
  }

  SmallProduct ProductOf(const GemmProblem& p) const {
    return {p.alpha.value, p.a, p.b, p.beta.value, p.c, vector_m};
  }

  Index vector_m;
};

template const GemmVariant& VariantOf<CpuDirectGemm>();

}  // namespace clblast::internal
