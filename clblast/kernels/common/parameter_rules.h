// Checks a set of tuning parameters, one rule a line, and keeps the first
// complaint:
//
//   ParameterRules rules(device);
//   rules.Positive({{"WGS", p.wgs}});
//   rules.GroupFits({"WGS", p.wgs});
//   return rules.status();

#ifndef CLBLAST_KERNELS_COMMON_PARAMETER_RULES_H_
#define CLBLAST_KERNELS_COMMON_PARAMETER_RULES_H_

#include <initializer_list>

#include "clblast/core/device_info.h"
#include "clblast/core/error.h"
#include "clblast/core/scalar.h"

namespace clblast::internal {

// The values in a CPU's vector register, or in a GPU's widest access.
Index NativeLanes(const DeviceInfo& device, Precision precision);

class ParameterRules {
 public:
  // A parameter, or an expression of them, as the user would write it.
  struct Term {
    const char* text;
    Index value;
  };

  explicit ParameterRules(const DeviceInfo& device) : device_(device) {}

  void Require(bool condition, const char* rule);
  void Positive(std::initializer_list<Term> terms);
  void AtMost(Term term, Index limit);
  void Divides(Term divisor, Term multiple);
  void VectorWidth(Term term);
  void GroupFits(Term items);
  void LocalMemoryFits(Index bytes);

  const absl::Status& status() const { return status_; }

 private:
  const DeviceInfo& device_;
  absl::Status status_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_COMMON_PARAMETER_RULES_H_
