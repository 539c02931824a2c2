// One trial of a routine, with its sizes, options and data all drawn from a
// seed:
//
//   Draw{routine, precision, Mode::kRandom, /*max_work=*/1e6, seed}.Run();

#ifndef CLBLAST_TESTING_TRIALS_DRAW_H_
#define CLBLAST_TESTING_TRIALS_DRAW_H_

#include <cstdint>
#include <random>

#include "testing/trials/catalog.h"

namespace clblast::testing {

struct Draw {
  void Run(const Driver& driver = &PreparedCall::RunAndCheck) const;

  CatalogEntry routine;
  Precision precision;
  Mode mode;
  // Bounds the call's time: a vector has at most this many elements. It must be
  // 1000 or more. Each side is log-uniform within that, and often next to a
  // multiple of a power of two.
  double max_work;
  std::uint32_t seed;
};

// From 1 up to `most`.
double LogUniform(double most, std::mt19937& random);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_TRIALS_DRAW_H_
