#include "testing/harness/operand.h"

#include <algorithm>
#include <limits>

namespace clblast::testing {

std::vector<size_t> Operand::ItemOffsets() const { return {offset}; }

size_t Operand::RequiredElements() const {
  const std::vector<size_t> offsets = ItemOffsets();
  return *std::max_element(offsets.begin(), offsets.end()) + extent;
}

void Operand::Upload(size_t count) {
  // All ones is NaN in every precision, and not one that arithmetic makes.
  uploaded.assign(values.size() * ElementBytes(precision), 0xff);
  for (size_t item : ItemOffsets()) {
    for (const Element& element : elements) {
      if (is_unread) break;
      Complex value = values[item + element.position];
      if (element.is_real) value.imag(std::numeric_limits<double>::quiet_NaN());
      Encode(precision, value, uploaded, item + element.position);
    }
  }
  uploaded.resize(count * ElementBytes(precision));
  device_buffer = testing::Upload(uploaded);
}

}  // namespace clblast::testing
