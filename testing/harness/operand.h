// One buffer argument of a trial: where its elements lie, their values, and its
// copy on the device. All else in the buffer is NaN, which must neither reach a
// result nor be overwritten.

#ifndef CLBLAST_TESTING_HARNESS_OPERAND_H_
#define CLBLAST_TESTING_HARNESS_OPERAND_H_

#include <cstddef>
#include <vector>

#include "testing/harness/device.h"
#include "testing/harness/elements.h"
#include "testing/harness/storage.h"

namespace clblast::testing {

struct Operand : Storage {
  // The least that the buffer must hold.
  size_t RequiredElements() const;
  Complex ValueIn(const Bytes& bytes, size_t position) const;

  // Makes a new buffer of `count` elements, from `values`.
  void Upload(size_t count);
  void Upload() { Upload(values.size()); }
  // What the buffer has now.
  Bytes Download() const {
    return testing::Download<unsigned char>(device_buffer);
  }

  char letter = 'A';  // As in the statuses; S for a scalar.
  Precision precision = Precision::kSingle;
  bool is_output = false;
  // On the device, its diagonal's imaginary parts are NaN.
  bool is_hermitian = false;
  // No infinity is planted in it.
  bool stays_finite = false;
  // The buffer holds unsigned ints, in place of floats.
  bool is_index = false;
  // It is the real part of a complex element, in which its offset is counted.
  bool is_real_part = false;

  // One for each item of a batch. They are passed as a list, or as the first
  // and a stride.
  std::vector<size_t> offsets;
  bool is_listed = false;
  size_t stride = 0;
  // Items that must not be read: the device gets NaN for their elements too.
  std::vector<bool> is_unread;

  std::vector<Complex> values;  // The whole buffer; zero between the elements.
  Bytes uploaded;
  cl::Buffer device_buffer;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_OPERAND_H_
