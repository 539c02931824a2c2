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
  const DeviceInfo& device;
  const Parameters& parameters;
  Precision precision;
  Plan& plan;

  Index Lanes() const { return NativeLanes(device, precision); }

  // The cores of a CPU among which to share what takes one of them about so
  // many cycles. Waking one takes tens of microseconds.
  Index CoresFor(double cycles) const {
    return std::clamp<double>(cycles / (64 * kKiB), 1, device.compute_units);
  }

  // A column-major matrix in scratch for each of `items`.
  MatrixView ScratchMatrix(Index rows, Index columns, Index items = 1) const {
    const Index offset =
        plan.AllocateScratch(rows * columns * items, ElementBytes(precision));
    MatrixView view =
        ColumnMajor(Buffer::Scratch(), offset, rows, columns, rows);
    view.batch_stride = items > 1 ? rows * columns : 0;
    return view;
  }
};

// Operands for plans that are only compiled, and never run.
inline MatrixView PlaceholderMatrix(Index rows, Index columns) {
  return ColumnMajor(Buffer(), 0, rows, columns, rows);
}
inline VectorView PlaceholderVector(Index size) {
  VectorView view;
  view.size = size;
  return view;
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PLANNER_H_
