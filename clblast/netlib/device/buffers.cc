#include "clblast/netlib/device/buffers.h"

#include <algorithm>
#include <cstdint>
#include <numeric>

namespace clblast::netlib {
namespace {

// Saturates.
size_t BytesOf(const Operand& operand) {
  const Region& region = operand.region;
  size_t bytes = 0;
  const bool overflows = __builtin_mul_overflow(
      region.lines * region.element_bytes, region.length, &bytes);
  return overflows ? SIZE_MAX : bytes;
}

}  // namespace

Outcome Buffers::Reserve(const ChosenDevice& device, cl_context context,
                         const std::vector<Operand>& operands) {
  // The rest is for the routines' scratch, and for other programs.
  const size_t budget = device.memory_bytes / 4 * 3;
  size_t needed = 0;
  size_t growth = 0;
  for (size_t i = 0; i < operands.size(); ++i) {
    const size_t bytes = BytesOf(operands[i]);
    if (bytes > device.max_buffer_bytes || needed + bytes > budget) {
      return Outcome::Refused("the operands do not fit the device");
    }
    needed += bytes;
    growth += bytes - std::min(bytes, bytes_[i]);
  }
  if (std::accumulate(bytes_.begin(), bytes_.end(), growth) > budget) {
    ReleaseAll();
  }
  for (size_t i = 0; i < operands.size(); ++i) {
    const size_t bytes = BytesOf(operands[i]);
    if (bytes <= bytes_[i]) continue;
    Release(i);
    cl_int error = CL_SUCCESS;
    handles_[i] =
        clCreateBuffer(context, CL_MEM_READ_WRITE, bytes, nullptr, &error);
    if (error != CL_SUCCESS) return Outcome::Failed("allocate", error);
    bytes_[i] = bytes;
  }
  return Outcome::Done();
}

void Buffers::ReleaseAll() {
  for (size_t i = 0; i < kMaxOperands; ++i) Release(i);
}

void Buffers::Release(size_t index) {
  if (handles_[index] != nullptr) clReleaseMemObject(handles_[index]);
  handles_[index] = nullptr;
  bytes_[index] = 0;
}

}  // namespace clblast::netlib
