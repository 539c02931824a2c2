// Checks a set of tuning parameters, one rule a line, and keeps the first
// complaint. That calls the parameters by the names that the user gave them.
//
//   void Check(ParameterRules& rules) const {
//     rules.Positive({group_m, group_n});
//     rules.GroupFits({group_m, group_n});
//   }

#ifndef CLBLAST_KERNELS_COMMON_PARAMETER_RULES_H_
#define CLBLAST_KERNELS_COMMON_PARAMETER_RULES_H_

#include <initializer_list>
#include <string>
#include <vector>

#include "clblast/core/data_type.h"
#include "clblast/core/device_info.h"
#include "clblast/core/error.h"
#include "clblast/kernels/common/space.h"

namespace clblast::internal {

// The values in a CPU's vector register, or in a GPU's widest access.
Index NativeLanes(const DeviceInfo& device, DataType type);

// The vectors along one side of a CPU's tile of sums. With six of them along
// the other, it fills three quarters of the registers.
Index TileVectors(const DeviceInfo& device, DataType type);

// The side of the largest square work-group, up to 16 x 16.
Index GroupSide(const DeviceInfo& device);

struct Field {
  const char* name;
  Index* value;
};

class ParameterRules {
 public:
  // A parameter or a constant, a product of two, or any number with its name.
  struct Term {
    // NOLINTNEXTLINE(google-explicit-constructor)
    Term(const Index& a) : factors{&a}, value(a) {}
    Term(const Index& a, const Index& b) : factors{&a, &b}, value(a * b) {}
    Term(const char* words, Index number) : text(words), value(number) {}

    const Index* factors[2] = {};
    const char* text = nullptr;
    Index value;
  };

  ParameterRules(const DeviceInfo& on, DataType in, std::vector<Field> names)
      : device(on), type(in), names_(std::move(names)) {}

  void Require(bool condition, const char* rule);
  void Positive(std::initializer_list<Term> terms);
  void AtMost(Term term, Index limit);
  void Divides(Term divisor, Term multiple);
  void VectorWidth(Term term);
  void GroupFits(Term work_items);
  void LocalMemoryFits(Index bytes);

  const absl::Status& status() const { return status_; }

  const DeviceInfo& device;
  const DataType type;

 private:
  std::string TextOf(const Term& term) const;

  const std::vector<Field> names_;
  absl::Status status_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_COMMON_PARAMETER_RULES_H_
