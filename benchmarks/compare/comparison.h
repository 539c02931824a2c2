// Times libraries against each other: whole calls by the wall clock, a round of
// them and one wait, the median of several rounds in which they take turns.

#ifndef CLBLAST_BENCHMARKS_COMPARE_COMPARISON_H_
#define CLBLAST_BENCHMARKS_COMPARE_COMPARISON_H_

#include <map>
#include <memory>
#include <optional>
#include <string>

#include "benchmarks/common/bare_launch.h"
#include "benchmarks/common/library_calls.h"
#include "benchmarks/compare/rounds.h"

namespace clblast::benchmarks {

enum class Role { kOurs, kVendor, kClblast };

// On the command line and in JSON.
inline const std::map<Role, std::string>& RoleNames() {
  static const auto* const names =
      new std::map<Role, std::string>{{Role::kOurs, "ours"},
                                      {Role::kVendor, "vendor"},
                                      {Role::kClblast, "clblast"}};
  return *names;
}

struct Result {
  std::map<Role, Timing> timings;
  std::optional<double> launch_seconds;

  std::optional<double> Seconds(Role role) const;
  // That library's time over ours.
  std::optional<double> Ratio(Role role) const;
};

class Comparison {
 public:
  explicit Comparison(Method method) : method_(method) {}

  void Add(Role role, std::unique_ptr<Library> library);
  std::map<Role, std::string> Names() const;

  // With `beside_launch`, a BareLaunch takes its turns too.
  Result Run(const Problem& problem, bool beside_launch);

 private:
  Method method_;
  std::map<Role, LibraryCalls> libraries_;
  std::optional<BareLaunch> launch_;  // Compiled when it is first needed.
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARE_COMPARISON_H_
