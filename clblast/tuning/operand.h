// A workload's operand in host memory, in the bytes that its buffer holds.

#ifndef CLBLAST_TUNING_OPERAND_H_
#define CLBLAST_TUNING_OPERAND_H_

#include <cstddef>
#include <random>
#include <vector>

#include "clblast/core/argument.h"

namespace clblast::internal {

struct HostOperand {
  // Whole numbers from -2 to 2. A triangle has ones on its diagonal, and its
  // odd unknowns depend on its even ones alone, so that nothing grows.
  static HostOperand Random(DataType type, std::size_t elements,
                            std::size_t triangle_side,
                            std::minstd_rand& random);

  std::size_t size() const { return bytes.size() / type.bytes(); }
  Scalar operator[](std::size_t index) const;
  // Rounds to the type.
  void Set(std::size_t index, Scalar value);

  DataType type;
  std::vector<char> bytes;
};

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_OPERAND_H_
