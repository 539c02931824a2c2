#include "testing/harness/operand.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <limits>

namespace clblast::testing {

size_t Operand::RequiredElements() const {
  return *std::max_element(offsets.begin(), offsets.end()) + extent;
}

Complex Operand::ValueIn(const Bytes& bytes, size_t position) const {
  if (!is_index) return Decode(precision, bytes, position);
  std::uint32_t index = 0;
  std::memcpy(&index, &bytes[position * sizeof index], sizeof index);
  return index;
}

void Operand::Upload(size_t count) {
  // All ones is NaN in every precision, and not one that arithmetic makes.
  uploaded.assign(values.size() * ElementBytes(precision), 0xff);
  for (size_t item = 0; item < offsets.size(); ++item) {
    if (is_unread[item]) continue;
    for (const Element& element : elements) {
      const size_t at = offsets[item] + element.position;
      Complex value = values[at];
      if (is_hermitian && element.is_diagonal) {
        value.imag(std::numeric_limits<double>::quiet_NaN());
      }
      Encode(precision, value, uploaded, at);
    }
  }
  uploaded.resize(count * ElementBytes(precision));
  device_buffer = testing::Upload(uploaded);
}

}  // namespace clblast::testing
