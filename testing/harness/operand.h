// One buffer argument of a trial: where its elements lie, their values, and its
// copy on the device. All else in the buffer is NaN, which must neither reach a
// result nor be overwritten.

#ifndef CLBLAST_TESTING_HARNESS_OPERAND_H_
#define CLBLAST_TESTING_HARNESS_OPERAND_H_

#include <cstddef>
#include <vector>

#include "testing/harness/device.h"
#include "testing/harness/elements.h"

namespace clblast::testing {

struct Operand {
  struct Element {
    size_t position;  // After the offset.
    // On a Hermitian diagonal: the imaginary part is NaN on the device.
    bool is_real = false;
  };

  // Where each item of a batch starts. There is one if there is no batch.
  std::vector<size_t> ItemOffsets() const;
  // The least that the buffer must hold.
  size_t RequiredElements() const;

  // Makes a new buffer of `count` elements, from `values`.
  void Upload(size_t count);
  void Upload() { Upload(values.size()); }
  // What the buffer has now.
  Bytes Download() const {
    return testing::Download<unsigned char>(device_buffer);
  }

  char letter = 'A';  // As in the statuses.
  Precision precision = Precision::kSingle;
  size_t offset = 0;
  size_t step = 1;  // The leading dimension or the increment.
  size_t min_step = 1;
  size_t extent = 0;  // Of one item.
  std::vector<Element> elements;

  bool is_output = false;
  // The device gets NaN for the elements too, because it must not read them.
  bool is_unread = false;

  std::vector<Complex> values;  // The whole buffer; zero between the elements.
  Bytes uploaded;
  cl::Buffer device_buffer;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_OPERAND_H_
