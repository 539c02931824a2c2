#include "clblast/kernels/common/parameter_rules.h"

#include <algorithm>

#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

constexpr StatusCode kCode = StatusCode::kInvalidValue;

}  // namespace

Index NativeLanes(const DeviceInfo& device, Precision precision) {
  if (!device.is_cpu) return 16 / ValueBytes(precision);
  return std::min<Index>(
      16, FloorPowerOfTwo(device.vector_bytes / RealBytes(precision)));
}

void ParameterRules::Require(bool condition, const char* rule) {
  if (!condition) status_.Update(Error(kCode, "%s", rule));
}

void ParameterRules::Positive(std::initializer_list<Term> terms) {
  for (const Term& term : terms) {
    if (term.value > 0) continue;
    status_.Update(Error(kCode, "%s is 0, but must be positive", term.text));
  }
}

void ParameterRules::AtMost(Term term, Index limit) {
  if (term.value <= limit) return;
  status_.Update(Error(kCode, "%s is %d, but must be at most %d", term.text,
                       term.value, limit));
}

void ParameterRules::Divides(Term divisor, Term multiple) {
  if (divisor.value > 0 && multiple.value % divisor.value == 0) return;
  status_.Update(Error(kCode, "%s (%d) must divide %s (%d)", divisor.text,
                       divisor.value, multiple.text, multiple.value));
}

void ParameterRules::VectorWidth(Term term) {
  if (IsPowerOfTwo(term.value) && term.value <= 16) return;
  status_.Update(Error(kCode, "%s is %d, but must be 1, 2, 4, 8 or 16",
                       term.text, term.value));
}

void ParameterRules::GroupFits(Term items) {
  if (items.value <= device_.max_group_size) return;
  status_.Update(Error(
      kCode, "%s is %d, but the device's work-groups have at most %d items",
      items.text, items.value, device_.max_group_size));
}

void ParameterRules::LocalMemoryFits(Index bytes) {
  if (bytes <= device_.local_memory_bytes) return;
  status_.Update(Error(
      kCode, "the tiles take %d bytes of local memory, but the device has %d",
      bytes, device_.local_memory_bytes));
}

}  // namespace clblast::internal
