#include "clblast/kernels/map/map_native.h"

#include "clblast/kernels/common/native.h"
#include "clblast/kernels/map/layout.h"

namespace clblast::internal {
namespace {

using Operation = MapProblem::Operation;

template <Operation kOperation, typename Real, int kLanes>
void Apply(Real alpha, Unaligned<Real, kLanes>& x, Unaligned<Real, kLanes>& y) {
  const Lanes<Real, kLanes> old_x = x.lanes;
  if (kOperation == MapProblem::kScale) x.lanes = alpha * old_x;
  if (kOperation == MapProblem::kAxpy) y.lanes += alpha * old_x;
  if (kOperation == MapProblem::kSwap) x.lanes = y.lanes;
  if (kOperation == MapProblem::kSwap || kOperation == MapProblem::kCopy) {
    y.lanes = old_x;
  }
}

template <Operation kOperation>
struct Map {
  template <typename Real, int kBytes>
  struct Kernel {
    static void Run(NativeArguments arguments) {
      constexpr int kLanes = kBytes / sizeof(Real);
      const auto layout = arguments.NextValue<MapLayout>();
      const auto alpha = arguments.NextValue<Real>();
      Real* const x = arguments.NextBuffer<Real>() + layout.x.offset;
      // Scal has no y.
      Real* const y = kOperation == MapProblem::kScale
                          ? x
                          : arguments.NextBuffer<Real>() + layout.y.offset;
      WithRegisters<kBytes>::Run([=] {
        const bool is_dense = layout.x.stride == 1 && layout.y.stride == 1;
        Index i = 0;
        for (; is_dense && i + kLanes <= layout.x.size; i += kLanes) {
          Apply<kOperation>(alpha, VectorAt<kLanes>(x + i),
                            VectorAt<kLanes>(y + i));
        }
        for (; i < layout.x.size; ++i) {
          Apply<kOperation>(alpha, VectorAt<1>(x + i * layout.x.stride),
                            VectorAt<1>(y + i * layout.y.stride));
        }
      });
    }
  };
};

}  // namespace

NativeKernel NativeMap(const Planner& planner, const MapProblem& problem) {
  // Like the kernel for a group of one, it takes at most a cycle an element.
  if (planner.parameters.map.wgs > 1 || problem.x.size > kNativeLeadCycles) {
    return nullptr;
  }
  switch (problem.operation) {
    case MapProblem::kSwap:
      return NativeKernelFor<Map<MapProblem::kSwap>::Kernel>(planner);
    case MapProblem::kScale:
      return NativeKernelFor<Map<MapProblem::kScale>::Kernel>(planner);
    case MapProblem::kCopy:
      return NativeKernelFor<Map<MapProblem::kCopy>::Kernel>(planner);
    case MapProblem::kAxpy:
      return NativeKernelFor<Map<MapProblem::kAxpy>::Kernel>(planner);
    default:
      return nullptr;
  }
}

}  // namespace clblast::internal
