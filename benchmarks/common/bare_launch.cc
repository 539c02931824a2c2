#include "benchmarks/common/bare_launch.h"

#include <array>
#include <vector>

namespace clblast::benchmarks {
namespace {

using testing::Device;

// As large as the struct that describes the vectors to kernels/map/map.cl.
using VectorLayouts = std::array<cl_long, 11>;

constexpr char kSource[] = R"(
typedef struct { long fields[11]; } VectorLayouts;
kernel void Nothing(global float* x, global float* y, VectorLayouts layouts,
                    float alpha) {})";

}  // namespace

BareLaunch::BareLaunch()
    : kernel_(cl::Program(Device().context, kSource, /*build=*/true),
              "Nothing"),
      x_(testing::Upload(std::vector<float>(1024))),
      y_(testing::Upload(std::vector<float>(1024))) {
  Run(1);
}

void BareLaunch::Run(size_t count) {
  const cl::CommandQueue& queue = Device().queue;
  for (size_t i = 0; i < count; ++i) {
    kernel_.setArg(0, x_);
    kernel_.setArg(1, y_);
    kernel_.setArg(2, VectorLayouts{});
    kernel_.setArg(3, 1.0f);
    queue.enqueueNDRangeKernel(kernel_, cl::NullRange, cl::NDRange(1),
                               cl::NDRange(1));
  }
  queue.finish();
}

}  // namespace clblast::benchmarks
