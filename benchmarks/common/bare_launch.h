// The least that the driver takes for a tiny call: an empty kernel with the
// arguments of our SAXPY, which are set again for each launch, as a call must.

#ifndef CLBLAST_BENCHMARKS_COMMON_BARE_LAUNCH_H_
#define CLBLAST_BENCHMARKS_COMMON_BARE_LAUNCH_H_

#include <cstddef>

#include "benchmarks/common/workload.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {

class BareLaunch : public Workload {
 public:
  // Launches once, since drivers finish compiling at the first launch.
  BareLaunch();

  void Run(size_t count) final;

 private:
  cl::Kernel kernel_;
  cl::Buffer x_;
  cl::Buffer y_;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_BARE_LAUNCH_H_
