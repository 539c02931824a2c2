// What routines and kernel families are given: the plan to append to, and all
// that they may base it on.

#ifndef CLBLAST_KERNELS_PLANNER_H_
#define CLBLAST_KERNELS_PLANNER_H_

#include <algorithm>

#include "clblast/core/device_info.h"
#include "clblast/core/plan.h"
#include "clblast/kernels/parameters.h"

namespace clblast::internal {

struct Planner {
  // Waking one of a CPU's cores takes tens of microseconds.
  static constexpr double kCyclesToWake = 64 * kKiB;

  const Figures& figures() const { return parameters.figures; }
  Index Lanes(DataType type) const { return NativeLanes(device, type); }

  // The cores of a CPU among which to share what takes one of them `cycles`.
  Index CoresFor(double cycles) const {
    return std::clamp<double>(cycles / kCyclesToWake, 1, device.compute_units);
  }

  // What one more launch costs a CPU, whose driver wakes every core.
  double CyclesToLaunch() const {
    return kCyclesToWake * (1 + device.compute_units / 8.0);
  }

  // The time of work that takes one core `cycles`, in each of which it
  // multiplies two vectors.
  double CpuSeconds(DataType type, double cycles) const {
    return std::min(cycles, kCyclesToWake + cycles / device.compute_units) * 2 *
           Lanes(type) *
           figures().MultiplyAddSeconds(&Figures::vector_mflops, type);
  }

  // A column-major matrix in scratch for each entry of a batch.
  MatrixView ScratchMatrix(DataType type, Index rows, Index columns,
                           Index batch_count = 1) const {
    const Index offset =
        plan.AllocateScratch(rows * columns * batch_count, type.bytes());
    MatrixView view =
        ColumnMajor(Buffer::Scratch(), type, offset, rows, columns, rows);
    view.batch_stride = batch_count > 1 ? rows * columns : 0;
    return view;
  }

  // The same, with the type and the order of elements of `like`.
  MatrixView ScratchLike(const MatrixView& like, Index rows, Index columns,
                         Index batch_count = 1) const {
    return like.IsColumnMajor()
               ? ScratchMatrix(like.type, rows, columns, batch_count)
               : ScratchMatrix(like.type, columns, rows, batch_count)
                     .Transposed();
  }

  const DeviceInfo& device;
  const Parameters& parameters;
  Plan& plan;
};

// Operands for plans that are only compiled, and never run.
inline MatrixView PlaceholderMatrix(DataType type, Index rows, Index columns) {
  return ColumnMajor(Buffer(), type, 0, rows, columns, rows);
}

inline VectorView PlaceholderVector(DataType type, Index size) {
  return {{0, size}, Buffer(), type};
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PLANNER_H_
