// The elements of host memory that belong to an operand.

#ifndef CLBLAST_NETLIB_DEVICE_REGION_H_
#define CLBLAST_NETLIB_DEVICE_REGION_H_

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace clblast::netlib {

// Equally spaced lines: the columns or rows of a matrix, or the elements of a
// strided vector. On the device they follow each other with no gap.
struct Region {
  // The elements of a line that count are those from `Begin` to before `End`.
  int64_t Begin(int64_t line) const {
    return std::clamp<int64_t>(begin + slope * line, 0, length);
  }
  int64_t End(int64_t line) const {
    return std::clamp<int64_t>(end + slope * line, 0, length);
  }

  char* Address(int64_t line, int64_t element) const {
    return data + (line * stride + element) * element_bytes;
  }

  char* data;
  int64_t element_bytes;
  int64_t lines;
  int64_t length;
  int64_t stride;  // May be negative, or 0.
  // A window that moves by `slope` with each line cuts out a triangle or band.
  int64_t begin = 0;
  int64_t end = length;
  int64_t slope = 0;
};

// Rotmg has the most.
inline constexpr size_t kMaxOperands = 5;

struct Operand {
  Region region;
  bool is_read = true;
  bool is_written = false;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_REGION_H_
