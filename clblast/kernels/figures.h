// How fast a device is, in one data type. Every estimate of time comes from
// these few figures, which tuning/measure.h measures.

#ifndef CLBLAST_KERNELS_FIGURES_H_
#define CLBLAST_KERNELS_FIGURES_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

struct Figures {
  // One of the three rates.
  using Rate = Index Figures::*;

  double LaunchSeconds() const { return 1e-9 * launch_ns; }
  double LatencySeconds() const { return 1e-9 * latency_ns; }
  double MemorySeconds(double bytes) const {
    return 1e-6 * bytes / memory_mb_per_s;
  }
  // On one compute unit.
  double MultiplyAddSeconds(Rate rate, DataType type) const {
    return (type.is_complex() ? 8e-6 : 2e-6) / (this->*rate);
  }

  void Check(ParameterRules& rules) const {
    rules.Positive({launch_ns, latency_ns, memory_mb_per_s, vector_mflops,
                    matrix_mflops, async_matrix_mflops});
  }

  Index launch_ns;   // Of each launch in a stream of tiny ones.
  Index latency_ns;  // Of a load whose result a work-item waits for.
  Index memory_mb_per_s;
  // For each compute unit: of its ordinary arithmetic, of the matrix
  // instructions of one sub-group, and of those that several start together.
  Index vector_mflops;
  Index matrix_mflops;
  Index async_matrix_mflops;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_FIGURES_H_
