// Multiplies several pairs of matrices in one call, in both of the two ways.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <iostream>
#include <vector>

#include "clblast.h"

namespace {

using clblast::Layout;
using clblast::StatusCode;
using clblast::Transpose;

constexpr size_t kSide = 2;
constexpr size_t kElements = kSide * kSide;
constexpr size_t kBatchCount = 2;

bool Print(const char* title, StatusCode status, const cl::CommandQueue& queue,
           const cl::Buffer& buffer) {
  if (status != StatusCode::kSuccess) {
    std::cerr << clblast::GetLastErrorMessage() << "\n";
    return false;
  }
  std::vector<float> values(kBatchCount * kElements);
  cl::copy(queue, buffer, values.begin(), values.end());
  std::cout << title;
  for (const float value : values) std::cout << " " << value;
  std::cout << "\n";
  return true;
}

}  // namespace

int main() try {
  std::vector<float> a_values = {1, 2, 3, 4, 5, 6, 7, 8};  // Two matrices.
  std::vector<float> b_values = {0, 1, 1, 0};  // One, which swaps columns.
  cl::CommandQueue queue = cl::CommandQueue::getDefault();
  const cl::Buffer a(queue, a_values.begin(), a_values.end(), true);
  const cl::Buffer b(queue, b_values.begin(), b_values.end(), true);
  const cl::Buffer c(queue.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                     kBatchCount * kElements * sizeof(float));

  // Equally spaced matrices. With a stride of 0, all products share B.
  StatusCode status = clblast::GemmStridedBatched(
      Layout::kRowMajor, Transpose::kNo, Transpose::kNo, kSide, kSide, kSide,
      1.0f, a(), 0, kSide, kElements, b(), 0, kSide, 0, 0.0f, c(), 0, kSide,
      kElements, kBatchCount, &queue());
  if (!Print("Strided:", status, queue, c)) return 1;

  // Each product with offsets and scalars of its own, from host arrays.
  const float alphas[] = {1, 10};
  const float betas[] = {0, 0};
  const size_t a_offsets[] = {kElements, 0};
  const size_t b_offsets[] = {0, 0};
  const size_t c_offsets[] = {0, kElements};
  status = clblast::GemmBatched(
      Layout::kRowMajor, Transpose::kNo, Transpose::kNo, kSide, kSide, kSide,
      alphas, a(), a_offsets, kSide, b(), b_offsets, kSide, betas, c(),
      c_offsets, kSide, kBatchCount, &queue());
  if (!Print("Listed:", status, queue, c)) return 1;
  return 0;
} catch (const cl::Error& error) {
  std::cerr << error.what() << " failed with OpenCL error " << error.err()
            << "\n";
  return 1;
}
