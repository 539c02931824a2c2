#include "benchmarks/common/overrides.h"

#include <stdexcept>
#include <string>

#include "absl/strings/str_cat.h"
#include "testing/harness/elements.h"

namespace clblast::benchmarks {

std::list<testing::ScopedOverride> Override(const Case& test) {
  const Precision precision = test.problem.precision;
  if (testing::IsDouble(precision) && !testing::Device().info.has_double) {
    throw std::runtime_error("the device has no double precision");
  }
  auto changes = test.changes;
  if (test.gemm != Case::kOwn) changes.try_emplace("Xgemm");
  std::list<testing::ScopedOverride> overrides;
  for (const auto& [kernel, values] : changes) {
    testing::ParameterMap parameters;
    if (test.gemm != Case::kOwn && kernel == "Xgemm") {
      parameters = test.gemm == Case::kPortable
                       ? testing::PortableParameters(kernel, precision)
                       : testing::AmpereParameters(kernel, precision);
    } else if (RetrieveParameters(testing::Device().device(), kernel, precision,
                                  parameters) != StatusCode::kSuccess) {
      throw std::runtime_error(GetLastErrorMessage());
    }
    for (const auto& [name, value] : values) {
      // The library would ignore it, and the defaults would be timed.
      if (parameters.count(name) == 0) {
        throw std::runtime_error(
            absl::StrCat(kernel, " has no parameter ", name));
      }
      parameters[name] = value;
    }
    overrides.emplace_back(kernel, precision, parameters);
  }
  return overrides;
}

}  // namespace clblast::benchmarks
