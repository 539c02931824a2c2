// Usage: faulty_kernel none|race|stray|uninitialised|misuse
// Makes that mistake on the device, and exits as if all were well.

#include <map>
#include <string>
#include <vector>

#include "testing/harness/device.h"

int main(int /*count*/, char** arguments) try {
  using clblast::testing::Device;
  const std::string mistake = arguments[1];
  const std::map<std::string, std::string> bodies = {
      {"none", "x[i] = i;"},
      {"race", "x[0] = i;"},
      {"stray", "x[i + 1] = i;"},
      {"uninitialised", "local volatile int y[4]; x[i] = y[i];"},
      {"misuse", "x[i] = i;"}};
  const cl::Program program(
      Device().context,
      "kernel void K(global int* x) { const int i = get_global_id(0); " +
          bodies.at(mistake) + " }",
      /*build=*/true);
  cl::Kernel kernel(program, "K");
  const cl::Buffer x = clblast::testing::Upload(std::vector<int>(4));
  kernel.setArg(0, x);
  if (mistake == "misuse") clSetKernelArg(kernel(), 1, 0, nullptr);
  Device().queue.enqueueNDRangeKernel(kernel, cl::NullRange, 4, 4);
  return Device().queue.finish();
} catch (...) {
  return 2;
}
