// Draws routines, precisions, shapes, data, queues and arguments, valid and
// not. A case depends on its seed alone, so PROPERTY_SEED with the number in a
// failure's message starts at that case.

#include <chrono>
#include <cstdlib>
#include <deque>
#include <iostream>
#include <random>
#include <string>

#include "gtest/gtest.h"
#include "testing/properties/bad_arguments.h"
#include "testing/trials/draw.h"

namespace clblast::testing {
namespace {

std::uint32_t FirstSeed(std::uint32_t by_default) {
  const char* text = std::getenv("PROPERTY_SEED");
  return text == nullptr ? by_default : std::stoul(text);
}

struct Limits {
  double max_work;
  bool forces_variants;  // Each takes the driver long to compile.
};

void CheckCase(std::uint32_t seed, const Limits& limits) {
  SCOPED_TRACE("PROPERTY_SEED=" + std::to_string(seed));
  std::mt19937 random(seed);
  const Precision precision = kPrecisions[random() % kPrecisions.size()];
  const Catalog routines = RoutinesIn(precision);
  if (routines.empty()) return;
  constexpr Mode kModes[] = {Mode::kIntegers,  Mode::kIntegers,
                             Mode::kRandom,    Mode::kRandom,
                             Mode::kZeroAlpha, Mode::kInfinity};
  const Draw draw = {routines[random() % routines.size()], precision,
                     kModes[random() % std::size(kModes)],
                     1000 * LogUniform(limits.max_work / 1000, random),
                     static_cast<std::uint32_t>(random())};

  std::deque<ScopedOverride> overrides;
  const size_t variant = limits.forces_variants ? random() % 4 : 0;
  if (variant > 0) {
    overrides.emplace_back(
        "GemmRoutine", precision,
        ParameterMap{{"XGEMM_MIN_INDIRECT_SIZE", variant == 1 ? 1 << 20 : 0}});
  }
  if (variant == 2) {
    overrides.emplace_back("Xgemm", precision,
                           PortableParameters("Xgemm", precision));
  }
  const ScopedDevice queue(random() % 4 == 0
                               ? AnotherQueue(Device().context, OutOfOrder())
                               : Device());

  draw.Run([&](const PreparedCall& prepared) {
    prepared.RunAndCheck();
    for (int change = 0; change < 4 && !::testing::Test::HasFailure();
         ++change) {
      CheckWithOneArgumentChanged(prepared, random);
    }
  });
}

TEST(PropertiesTest, HoldInRandomCases) {
  const int cases = IsSimulated() ? 200 : 4000;
  const Limits limits = {IsSimulated() ? 4e3 : 3e6, /*forces_variants=*/false};
  for (int i = 0; i < cases && !HasFailure(); ++i) {
    CheckCase(FirstSeed(1) + i, limits);
  }
}

TEST(SoakPropertiesTest, HoldForTenMinutesOfNewCases) {
  using Clock = std::chrono::steady_clock;
  const Clock::time_point end = Clock::now() + std::chrono::minutes(10);
  const std::uint32_t first = FirstSeed(std::random_device()());
  std::cout << "From PROPERTY_SEED=" << first << "\n" << std::flush;
  std::uint32_t seed = first;
  while (Clock::now() < end && !HasFailure()) {
    CheckCase(seed++, {/*max_work=*/1e8, /*forces_variants=*/true});
  }
  std::cout << seed - first << " cases\n";
}

}  // namespace
}  // namespace clblast::testing
