// The lists of cases: the standard table, random shapes and growing sizes.

#ifndef CLBLAST_BENCHMARKS_SUITES_H_
#define CLBLAST_BENCHMARKS_SUITES_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "benchmarks/case.h"

namespace clblast::benchmarks {

enum class Suite { kNamed, kTable, kSeries, kSweep };

struct Goal {
  std::optional<double> ratio;     // The least, to the vendor's library.
  std::optional<double> launches;  // The most time, in bare launches.
  bool is_in_mean = true;
};

struct Row {
  Suite suite;
  Case test;
  Goal goal;
};

// The targets of geometric means.
inline double TableGoal(bool is_cpu) { return is_cpu ? 0.85 : 1.2; }
inline constexpr double kSweepGoal = 0.8;

// With all caches empty, CLBlast's first call should take twice as long.
inline constexpr double kFirstCallGoal = 2;
inline constexpr const char* kFirstCalls[] = {"SGEMM/1024", "STRSM/1024"};

std::vector<Row> Table(bool is_cpu);

// A case that is in the table has its goal.
Row NamedRow(const Case& test, bool is_cpu);

// Each of `routines` is a case without its sizes, such as SGEMM or SGEMM/TN.
// All of a case's sizes are the same.
std::vector<Row> Series(const std::vector<std::string>& routines,
                        const std::vector<size_t>& sizes);
// The powers of two from 32, and the sizes midway between them.
std::vector<size_t> SeriesSizes(size_t max_side);

// Log-uniform sides, and any transposes. A routine's shapes are the same on any
// machine, whatever the other routines, and a smaller count gives the first.
std::vector<Row> Sweep(const std::vector<std::string>& routines, size_t count,
                       size_t max_side, size_t seed);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_SUITES_H_
