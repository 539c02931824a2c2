#include "clblast/kernels/map/map.h"

#include <algorithm>

namespace clblast::internal {
namespace {

constexpr ProgramSource kMap = {"map/map",
#include "clblast/kernels/map/map.cl.inc"
                                ,
                                {"WGS", "LANES", "CPU"}};

constexpr ProgramSource kRotations = {"map/rotations",
#include "clblast/kernels/map/rotations.cl.inc"
                                      ,
                                      {}};

// In the order of MapProblem::Operation.
constexpr const char* kKernels[] = {"Swap", "Scal", "Copy", "Axpy",
                                    "Had",  "Rot",  "Rotm"};

struct MapLayout {
  VectorLayout x;
  VectorLayout y;

  Index span;  // The elements that one group takes.
};

template <typename Scalars>
void AppendScalarKernel(const Planner& planner, const char* kernel,
                        const Scalars& scalars) {
  Launch& launch = planner.plan.Add(
      ProgramKey(kRotations, planner.precision, {}), kernel, {1, 1});
  for (const VectorView& scalar : scalars) {
    launch.Arguments(Written{scalar.buffer}, scalar.offset);
  }
}

}  // namespace

void AppendMap(const Planner& planner, const MapProblem& problem) {
  const MapParameters& p = planner.parameters.map;
  const ProgramKey program(kMap, planner.precision,
                           {p.wgs, p.vw, planner.device.is_cpu});
  const Index max_groups = Grid::kMaxItems / p.wgs;
  const Index span =
      RoundUp(CeilDiv(problem.x.size, max_groups), p.wgs * p.wpt * p.vw);
  const Index groups = CeilDiv(problem.x.size, span);
  const auto add = [&](const char* kernel, Index items) -> Launch& {
    return planner.plan.Add(program, kernel, {items * groups, p.wgs})
        .Arguments(Written{problem.x.buffer}, Written{problem.y.buffer},
                   MapLayout{problem.x.layout(), problem.y.layout(), span},
                   problem.alpha.value);
  };
  if (problem.x.batch_table != kNoTable) {
    for (Index item = 0; item < problem.items; item += max_groups / groups) {
      add("AxpyBatched", std::min(problem.items - item, max_groups / groups))
          .Arguments(planner.plan.TableBuffer(), problem.alpha.table, item);
    }
    return;
  }
  const MapProblem::Operation operation = problem.operation;
  Launch& launch = add(kKernels[operation], 1);
  if (operation == MapProblem::kHadamard || operation == MapProblem::kRotate) {
    launch.Arguments(problem.beta);
  }
  if (operation == MapProblem::kHadamard ||
      operation == MapProblem::kRotateModified) {
    launch.Arguments(Written{problem.z.buffer}, problem.z.layout());
  }
}

void AppendMakeRotation(const Planner& planner,
                        const std::array<VectorView, 4>& scalars) {
  AppendScalarKernel(planner, "Rotg", scalars);
}

void AppendMakeModifiedRotation(const Planner& planner,
                                const std::array<VectorView, 5>& scalars) {
  AppendScalarKernel(planner, "Rotmg", scalars);
}

void AppendEveryMap(const Planner& planner) {
  const VectorView x = PlaceholderVector(1);
  AppendMap(planner, {MapProblem::kScale, x});
  if (planner.precision == Precision::kSingle ||
      planner.precision == Precision::kDouble) {
    AppendMakeRotation(planner, {x, x, x, x});
  }
}

}  // namespace clblast::internal
