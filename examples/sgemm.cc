// Multiplies two small matrices on the default OpenCL device.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <iostream>
#include <vector>

#include "clblast.h"

int main() try {
  const size_t m = 2;
  const size_t n = 2;
  const size_t k = 3;
  std::vector<float> a = {1, 2, 3, 4, 5, 6};     // m x k, row by row
  std::vector<float> b = {7, 8, 9, 10, 11, 12};  // k x n
  std::vector<float> c(m * n);

  cl::CommandQueue queue = cl::CommandQueue::getDefault();
  const cl::Buffer a_buffer(queue, a.begin(), a.end(), /*readOnly=*/true);
  const cl::Buffer b_buffer(queue, b.begin(), b.end(), /*readOnly=*/true);
  const cl::Buffer c_buffer(queue, c.begin(), c.end(), /*readOnly=*/false);

  // C = 1 A B + 0 C. Each buffer comes with an offset and a leading dimension.
  const clblast::StatusCode status =
      clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo,
                    clblast::Transpose::kNo, m, n, k, 1.0f, a_buffer(), 0, k,
                    b_buffer(), 0, n, 0.0f, c_buffer(), 0, n, &queue());
  if (status != clblast::StatusCode::kSuccess) {
    std::cerr << clblast::GetLastErrorMessage() << "\n";
    return 1;
  }

  cl::copy(queue, c_buffer, c.begin(), c.end());
  std::cout << "On " << cl::Device::getDefault().getInfo<CL_DEVICE_NAME>()
            << ", A B is\n"
            << c[0] << " " << c[1] << "\n"
            << c[2] << " " << c[3] << "\n";
  return 0;
} catch (const cl::Error& error) {
  std::cerr << error.what() << " failed with OpenCL error " << error.err()
            << "\n";
  return 1;
}
