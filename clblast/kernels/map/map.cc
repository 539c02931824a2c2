#include "clblast/kernels/map/map.h"

#include <algorithm>

#include "clblast/kernels/map/map.cl.h"
#include "clblast/kernels/map/rotations.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kMap(kMapCl, "WORK_ITEMS", "LANES", "CPU");

constexpr Source kRotations(kRotationsCl);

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
  Launch& launch =
      planner.plan.Add(kRotations.Key(scalars[0].type), kernel, {1, 1});
  for (const VectorView& scalar : scalars) {
    launch.Arguments(Written{scalar.buffer}, scalar.offset);
  }
}

}  // namespace

void AppendMap(const Planner& planner, const MapProblem& problem) {
  const MapParameters& p = planner.parameters.map;
  const ProgramKey program =
      kMap.Key(problem.x.type, p.group_size, p.lanes, planner.device.is_cpu);
  const Index max_groups = Grid::kMaxWorkItems / p.group_size;
  const Index span = RoundUp(CeilDiv(problem.x.size, max_groups),
                             p.group_size * p.vectors * p.lanes);
  const Index groups = CeilDiv(problem.x.size, span);
  const auto add = [&](const char* kernel, Index entries) -> Launch& {
    return planner.plan.Add(program, kernel, {entries * groups, p.group_size})
        .Arguments(Written{problem.x.buffer}, Written{problem.y.buffer},
                   MapLayout{problem.x.layout(), problem.y.layout(), span},
                   problem.alpha.value);
  };
  if (problem.x.batch_table != kNoTable) {
    for (Index entry = 0; entry < problem.batch_count;
         entry += max_groups / groups) {
      add("AxpyBatched",
          std::min(problem.batch_count - entry, max_groups / groups))
          .Arguments(planner.plan.TableBuffer(), problem.alpha.table, entry);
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

void AppendEveryMap(const Planner& planner, DataType type) {
  const VectorView x = PlaceholderVector(type, 1);
  AppendMap(planner, {MapProblem::kScale, x});
  if (!type.is_complex() && !type.is_converted()) {
    AppendMakeRotation(planner, {x, x, x, x});
  }
}

}  // namespace clblast::internal
