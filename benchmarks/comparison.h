// Times libraries against each other: whole calls by the wall clock, a round of
// them and one wait, the median of several rounds in which they take turns.

#ifndef CLBLAST_BENCHMARKS_COMPARISON_H_
#define CLBLAST_BENCHMARKS_COMPARISON_H_

#include <array>
#include <cstddef>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "benchmarks/library.h"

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

struct Method {
  double round_seconds = 0.02;
  size_t rounds = 5;  // With none, each library only makes the checked call.
};

// A library that fails has no times.
struct Timing {
  std::optional<double> seconds;
  std::optional<double> first_call_seconds;
  std::string failure;
};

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

  // With `beside_launch`, an empty kernel takes its turns too.
  Result Run(const Problem& problem, bool beside_launch);

 private:
  struct Entry {
    std::unique_ptr<Library> library;
    // Buffers only grow, so that most problems allocate nothing.
    std::array<size_t, 3> capacities = {};

    void Reserve(const Problem& problem);
  };

  Method method_;
  std::map<Role, Entry> entries_;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARISON_H_
