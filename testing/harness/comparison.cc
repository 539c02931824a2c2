#include "testing/harness/comparison.h"

#include <algorithm>
#include <cmath>

#include "gtest/gtest.h"

namespace clblast::testing {
namespace {

bool IsRight(const Operand& operand, const Expectation& e, size_t at,
             Complex got) {
  const Complex want = e.values[at];
  if (e.perturbed[at] != want) return !std::isfinite(Magnitude(got));
  if (e.tolerance == 0 || operand.is_index) {
    return got == Round(operand.precision, want);
  }
  // Half has denormals from 2^-14 down.
  const double least = operand.precision == Precision::kHalf ? 0x1p-14 : 0;
  return Magnitude(got - want) <= e.tolerance * Magnitude(e.scales[at]) +
                                      StorageRoundoff(operand.precision) *
                                          std::max(Magnitude(want), least);
}

}  // namespace

double Magnitude(Complex value) {
  return std::abs(value.real()) + std::abs(value.imag());
}

void Compare(const Operand& operand, const Expectation& expectation) {
  Bytes bytes = operand.Download();
  const size_t size = ElementBytes(operand.precision);
  for (size_t item = 0; item < operand.offsets.size(); ++item) {
    if (!expectation.is_written[item]) continue;
    for (const Element& element : operand.elements) {
      const size_t at = operand.offsets[item] + element.position;
      const Complex got = operand.ValueIn(bytes, at);
      ASSERT_TRUE(IsRight(operand, expectation, at, got))
          << operand.letter << "[" << at << "] is " << got << ", but must be "
          << expectation.values[at]
          << (expectation.perturbed[at] != expectation.values[at]
                  ? " plus an infinite term"
                  : "");
      if (operand.is_hermitian && element.is_diagonal &&
          std::isfinite(got.real())) {
        ASSERT_EQ(got.imag(), 0)
            << operand.letter << "[" << at << "] is on the diagonal";
      }
      std::copy_n(&operand.uploaded[at * size], size, &bytes[at * size]);
    }
  }
  const auto changed =
      std::mismatch(bytes.begin(), bytes.end(), operand.uploaded.begin()).first;
  ASSERT_TRUE(changed == bytes.end())
      << operand.letter << "[" << (changed - bytes.begin()) / size
      << "] was overwritten";
}

}  // namespace clblast::testing
