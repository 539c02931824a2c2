// Multiplies two matrices in half precision, which works on every device:
// values are stored in 16 bits, and summed in 32.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <algorithm>
#include <iostream>
#include <vector>

#include "clblast.h"
#include "clblast_half.h"

namespace {

cl::Buffer UploadAsHalf(const cl::CommandQueue& queue,
                        const std::vector<float>& values) {
  std::vector<half> halves(values.size());
  std::transform(values.begin(), values.end(), halves.begin(), FloatToHalf);
  return cl::Buffer(queue, halves.begin(), halves.end(), /*readOnly=*/false);
}

}  // namespace

int main() try {
  const size_t m = 2;
  const size_t n = 2;
  const size_t k = 3;
  cl::CommandQueue queue = cl::CommandQueue::getDefault();
  const cl::Buffer a = UploadAsHalf(queue, {1, 2, 3, 4, 5, 6});
  const cl::Buffer b = UploadAsHalf(queue, {7, 8, 9, 10, 11, 12});
  const cl::Buffer c = UploadAsHalf(queue, {0, 0, 0, 0});

  // The scalars are halves too. A plain 1 would be a tiny number's bits.
  const clblast::StatusCode status =
      clblast::Gemm(clblast::Layout::kRowMajor, clblast::Transpose::kNo,
                    clblast::Transpose::kNo, m, n, k, FloatToHalf(0.5f), a(), 0,
                    k, b(), 0, n, FloatToHalf(0.0f), c(), 0, n, &queue());
  if (status != clblast::StatusCode::kSuccess) {
    std::cerr << clblast::GetLastErrorMessage() << "\n";
    return 1;
  }

  std::vector<half> result(m * n);
  cl::copy(queue, c, result.begin(), result.end());
  std::cout << "A B / 2 is\n"
            << HalfToFloat(result[0]) << " " << HalfToFloat(result[1]) << "\n"
            << HalfToFloat(result[2]) << " " << HalfToFloat(result[3]) << "\n";
  return 0;
} catch (const cl::Error& error) {
  std::cerr << error.what() << " failed with OpenCL error " << error.err()
            << "\n";
  return 1;
}
