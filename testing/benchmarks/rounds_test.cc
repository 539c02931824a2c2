// The rounds that Google Benchmark runs for clblast-bench, on made-up work.

#include "benchmarks/compare/rounds.h"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "gmock/gmock.h"

namespace clblast::benchmarks {
namespace {

using ::testing::ElementsAre;

// Appends its name to `turns` at the start of each round.
struct Recorder : Workload {
  Recorder(char letter, std::string& all_turns)
      : name(letter), turns(all_turns) {}

  void Restore() override { turns += name; }
  void Run(size_t count) override {
    if (counts.size() == runs_before_failing) throw std::runtime_error("lost");
    counts.push_back(count);
  }

  char name;
  std::string& turns;
  size_t runs_before_failing = SIZE_MAX;
  std::vector<size_t> counts;
  Timing timing;
};

TEST(RoundsTest, ARoundIsFullAndOnlyShortCallsWarmUp) {
  std::string turns;
  Recorder brief('a', turns), slow('b', turns), instant('c', turns);
  RunRounds({{&brief, 0x1p-10, &brief.timing},
             {&slow, 2, &slow.timing},
             {&instant, 1e-12, &instant.timing}},
            {/*round_seconds=*/1, /*rounds=*/2});
  EXPECT_THAT(brief.counts, ElementsAre(1, 1024, 1, 1024));
  EXPECT_THAT(slow.counts, ElementsAre(1, 1));
  EXPECT_THAT(instant.counts, ElementsAre(1, 1 << 20, 1, 1 << 20));
}

TEST(RoundsTest, ContestantsAreInterleaved) {
  std::string turns;
  Recorder a('a', turns), b('b', turns);
  RunRounds({{&a, 1, &a.timing}, {&b, 1, &b.timing}}, {1, 50});
  EXPECT_EQ(std::count(turns.begin(), turns.end(), 'a'), 50);
  EXPECT_EQ(turns.size(), 100);
  // By chance once in 10^29 runs.
  EXPECT_FALSE(std::is_sorted(turns.begin(), turns.end())) << turns;
}

TEST(RoundsTest, AFailureInAnyRoundLosesOnlyThatContestantsTime) {
  for (size_t rounds : {1, 2, 5}) {
    for (size_t run = 0; run < 2 * rounds; ++run) {
      std::string turns;
      Recorder failing('a', turns), sound('b', turns);
      failing.runs_before_failing = run;
      RunRounds(
          {{&failing, 1e-3, &failing.timing}, {&sound, 1e-3, &sound.timing}},
          {1, rounds});
      EXPECT_EQ(failing.timing.failure, "lost");
      EXPECT_FALSE(failing.timing.seconds.has_value());
      EXPECT_EQ(sound.timing.failure, "");
      EXPECT_TRUE(sound.timing.seconds.has_value());
    }
  }
}

}  // namespace
}  // namespace clblast::benchmarks
