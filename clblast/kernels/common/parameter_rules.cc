#include "clblast/kernels/common/parameter_rules.h"

#include <algorithm>
#include <cmath>

namespace clblast::internal {
namespace {

constexpr StatusCode kCode = StatusCode::kInvalidValue;

}  // namespace

Index NativeLanes(const DeviceInfo& device, DataType type) {
  if (!device.is_cpu) return 16 / type.value_bytes();
  return std::min<Index>(
      16,
      FloorPowerOfTwo(device.vector_bytes * type.parts() / type.value_bytes()));
}

Index TileVectors(const DeviceInfo& device, DataType type) {
  return device.VectorRegisters() / 8 / type.parts();
}

Index GroupSide(const DeviceInfo& device) {
  return FloorPowerOfTwo(
      std::sqrt(std::min<Index>(256, device.max_group_size)));
}

std::string ParameterRules::TextOf(const Term& term) const {
  if (term.text != nullptr) return term.text;
  std::string text;
  for (const Index* factor : term.factors) {
    if (factor == nullptr) break;
    const auto field =
        std::find_if(names_.begin(), names_.end(),
                     [&](const Field& at) { return at.value == factor; });
    if (!text.empty()) text += " ";
    text += field == names_.end() ? std::to_string(*factor) : field->name;
  }
  return text;
}

void ParameterRules::Require(bool condition, const char* rule) {
  if (!condition) status_.Update(Error(kCode, "%s", rule));
}

void ParameterRules::Positive(std::initializer_list<Term> terms) {
  for (const Term& term : terms) {
    if (term.value > 0) continue;
    status_.Update(Error(kCode, "%s is 0, but must be positive", TextOf(term)));
  }
}

void ParameterRules::AtMost(Term term, Index limit) {
  if (term.value <= limit) return;
  status_.Update(Error(kCode, "%s is %d, but must be at most %d", TextOf(term),
                       term.value, limit));
}

void ParameterRules::Divides(Term divisor, Term multiple) {
  if (divisor.value > 0 && multiple.value % divisor.value == 0) return;
  status_.Update(Error(kCode, "%s (%d) must divide %s (%d)", TextOf(divisor),
                       divisor.value, TextOf(multiple), multiple.value));
}

void ParameterRules::VectorWidth(Term term) {
  if (IsPowerOfTwo(term.value) && term.value <= 16) return;
  status_.Update(Error(kCode, "%s is %d, but must be 1, 2, 4, 8 or 16",
                       TextOf(term), term.value));
}

void ParameterRules::GroupFits(Term work_items) {
  if (work_items.value <= device.max_group_size) return;
  status_.Update(
      Error(kCode,
            "%s is %d, but the device's work-groups have at most %d work-items",
            TextOf(work_items), work_items.value, device.max_group_size));
}

void ParameterRules::LocalMemoryFits(Index bytes) {
  if (bytes <= device.local_memory_bytes) return;
  status_.Update(Error(
      kCode, "the tiles take %d bytes of local memory, but the device has %d",
      bytes, device.local_memory_bytes));
}

}  // namespace clblast::internal
