// The Tune functions, the caches in memory, and random parameters.

#include <atomic>
#include <random>
#include <thread>

#include "clblast/database/kernel_names.h"
#include "clblast/tuning/tuner.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/trials/plain_gemm.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Precision kSingle = Precision::kSingle;
constexpr double kFew = 0.001;

cl_command_queue* Queue() { return &Device().queue(); }

// Its map must serve to override each of `kernels`.
template <typename Tune, typename... Sizes>
void ExpectTunes(std::initializer_list<const char*> kernels,
                 Precision precision, Tune tune, Sizes... sizes) {
  ParameterMap found = {{"OTHER", 7}};
  ASSERT_EQ(tune(Queue(), sizes..., kFew, found), StatusCode::kSuccess)
      << GetLastErrorMessage();
  EXPECT_EQ(found["OTHER"], 7);
  for (const char* kernel : kernels) {
    EXPECT_NO_THROW(ScopedOverride(kernel, precision, found)) << kernel;
  }
}

TEST(TuneTest, VectorKernels) {
  ExpectTunes({"Xaxpy"}, kSingle, TuneXaxpy<float>, 1000);
  ExpectTunes({"Xdot"}, Precision::kComplexSingle, TuneXdot<Float2>, 100000);
  ExpectTunes({"Xgemv", "XgemvFast", "XgemvFastRot"}, kSingle, TuneXgemv<float>,
              100, 70);
  ExpectTunes({"Xger"}, Precision::kHalf, TuneXger<half>, 33, 1);
}

TEST(TuneTest, MatrixKernels) {
  ExpectTunes({"Xgemm"}, kSingle, TuneXgemm<float>, 100, 90, 80);
  ExpectTunes({"XgemmDirect"}, kSingle, TuneXgemmDirect<float>, 1, 2, 3);
  ExpectTunes({"Invert"}, Precision::kHalf, TuneInvert<half>, 64, 128, 16);
}

TEST(TuneTest, CopiesOfAnySize) {
  ExpectTunes({"Copy"}, kSingle, TuneCopy<float>, 2, 16);
  ExpectTunes({"Pad"}, kSingle, TunePad<float>, 2, 16);
  ExpectTunes({"Transpose"}, kSingle, TuneTranspose<float>, 2, 16);
  ExpectTunes({"Padtranspose"}, kSingle, TunePadtranspose<float>, 2, 16);
}

TEST(TuneTest, RefusesBadArgumentsAndLeavesTheMap) {
  ParameterMap found;
  EXPECT_EQ(TuneCopy<float>(nullptr, 8, 8, 1, found),
            StatusCode::kInvalidCommandQueue);
  EXPECT_EQ(TuneCopy<float>(Queue(), 0, 8, 1, found),
            StatusCode::kInvalidDimension);
  EXPECT_EQ(TuneCopy<float>(Queue(), SIZE_MAX, SIZE_MAX, 1, found),
            StatusCode::kInvalidDimension);
  for (const double fraction : {-0.1, 1.1, std::nan("")}) {
    EXPECT_EQ(TuneCopy<float>(Queue(), 8, 8, fraction, found),
              StatusCode::kInvalidValue);
  }
  EXPECT_TRUE(found.empty());
}

internal::TuningOutcome TuneAmong(
    const char* kernel, const std::vector<internal::Setting>& candidates,
    size_t side = 64) {
  internal::TuningJob job;
  job.kernel = internal::FindKernelName(kernel);
  job.shapes = {{side, side, side}};
  job.candidates = candidates;
  return internal::TuneKernel(
             internal::Call::On(Queue(), internal::kSingle).value(), job)
      .value();
}

// On a GPU, a smaller matrix would go to the kernel for rows, which has other
// parameters.
size_t SideForTiles() { return Device().info.is_cpu ? 64 : 2048; }

// These sets bypass the checks, as a driver's faults would.
TEST(TuneTest, SurvivesCandidatesThatFailToBuildOrToLaunch) {
  const internal::TuningOutcome outcome = TuneAmong(
      "XgemvFast",
      {{{"WGS2", 1}, {"WPT2", 5}, {"VW2", 5}},
       {{"WGS2", 2 * Device().info.max_group_size}, {"WPT2", 1}, {"VW2", 1}}},
      SideForTiles());
  ASSERT_EQ(outcome.all.size(), 3);
  EXPECT_THAT(outcome.all[1].failure, HasSubstr("building"));
  // Preparing foresees it, unless the driver's answer says nothing.
  EXPECT_THAT(outcome.all[2].failure,
              ::testing::AnyOf(HasSubstr("work-groups of only"),
                               HasSubstr("OpenCL error")));
  EXPECT_EQ(outcome.best.setting, outcome.start.setting);
}

// A tile that is no whole number of vectors has rows that are left out.
internal::TuningOutcome TuneWithAWrongCandidate() {
  if (!Device().info.is_cpu) {
    return TuneAmong("XgemvFast", {{{"WGS2", 1}, {"WPT2", 3}, {"VW2", 2}}},
                     SideForTiles());
  }
  ParameterMap map;
  RetrieveParameters(Device().device(), "Xgemm", kSingle, map);
  map["MWG"] += map["VWM"] / 2;
  internal::Setting setting =
      internal::FindDevice(Device().device())
          .value()
          ->database.Retrieve("Xgemm", internal::kSingle)
          ->setting;
  for (auto& [name, value] : setting) value = map.at(name);
  return TuneAmong("Xgemm", {setting}, /*side=*/160);
}

TEST(TuneTest, SurvivesACandidateThatIsWrong) {
  const internal::TuningOutcome outcome = TuneWithAWrongCandidate();
  ASSERT_EQ(outcome.all.size(), 2);
  EXPECT_THAT(outcome.all[1].failure, HasSubstr("wrong result"));
  EXPECT_EQ(outcome.best.setting, outcome.start.setting);
}

TEST(TuneTest, NeitherAppliesNorCachesItsCandidates) {
  ParameterMap before, after;
  RetrieveParameters(Device().device(), "Xaxpy", kSingle, before);
  TuneAmong("Xaxpy", {{{"WGS", 7}, {"WPT", 1}, {"VW", 1}}});
  RetrieveParameters(Device().device(), "Xaxpy", kSingle, after);
  EXPECT_EQ(before, after);

  const ScopedOverride candidate("Xaxpy", kSingle,
                                 ParseParameters("WGS=7 WPT=1 VW=1"));
  const LogCapture log;
  Sweep(TryScal, kSingle, Mode::kIntegers);
  EXPECT_THAT(log.text(), HasSubstr("compiling map/map"));
}

std::string LogOfAGemmIn(const cl::Context& context) {
  cl::CommandQueue queue(context, Device().device);
  const PlainGemm gemm(20, 20, 20, context);
  const LogCapture log;
  EXPECT_EQ(gemm.Run(queue), StatusCode::kSuccess);
  EXPECT_THAT(Download<float>(gemm.c, queue), Each(20));
  return log.text();
}

TEST(CachesTest, ClearingFreesContextsAndKeepsOverrides) {
  const ScopedOverride portable("XgemmDirect", kSingle,
                                PortableParameters("XgemmDirect", kSingle));
  const ScopedOverride direct = ForceDirectGemm(kSingle, true);
  const cl::Context context(Device().device);
  LogOfAGemmIn(context);
  EXPECT_THAT(LogOfAGemmIn(context), Not(HasSubstr("compiling")));
  ASSERT_EQ(ClearCache(), StatusCode::kSuccess);
  EXPECT_TRUE(IsSoonReleased(context));
  EXPECT_THAT(LogOfAGemmIn(context),
              HasSubstr("compiling gemm/portable/direct"));
  EXPECT_THAT(LogOfAGemmIn(cl::Context(Device().device)),
              Not(HasSubstr("compiling")));
}

TEST(CachesTest, AreSafeWhileOtherThreadsCall) {
  std::atomic<bool> is_done = false;
  std::thread caller([&] {
    cl::CommandQueue queue(Device().context, Device().device);
    const PlainGemm gemm(20, 20, 20);
    while (!is_done) {
      ASSERT_EQ(gemm.Run(queue), StatusCode::kSuccess);
      ASSERT_THAT(Download<float>(gemm.c, queue), Each(20));
    }
  });
  for (int round = 0; round < 4; ++round) {
    const ScopedOverride choice = ForceDirectGemm(kSingle, round % 2 == 0);
    ExpectTunes({"Xaxpy"}, kSingle, TuneXaxpy<float>, 10);
    EXPECT_EQ(ClearCache(), StatusCode::kSuccess);
  }
  is_done = true;
  caller.join();
}

// unit/all_plans_test.cc shows that its list of programs is complete.
TEST(ExhaustiveCachesTest, AfterFillingNothingCompilesInAnyContext) {
  ASSERT_EQ(ClearCache(), StatusCode::kSuccess);
  ASSERT_EQ(FillCache(Device().device()), StatusCode::kSuccess)
      << GetLastErrorMessage();
  const LogCapture log;
  for (Precision precision : kPrecisions) {
    for (TrialFunction trial : {TryAxpy, TryNrm2, TryGemv, TryHemv, TryGbmv,
                                TryHer2, TryGemm, TryTrmm, TryIm2col}) {
      Sweep(trial, precision, Mode::kIntegers, {3, 70, 400});
    }
  }
  Sweep(TryTrsm, kSingle, Mode::kIntegers);
  LogOfAGemmIn(cl::Context(Device().device));
  EXPECT_EQ(log.text().find("compiling"), std::string::npos);
}

// Seeded sets from the whole range of values, not only the tuner's.
class RandomParametersTest : public ::testing::TestWithParam<int> {};

TEST_P(RandomParametersTest, GiveRightResults) {
  const std::map<std::string, std::vector<TrialFunction>> trials = {
      {"Xaxpy", {TryHad}},           {"Xdot", {TryAmax}},
      {"Xgemv", {TryHbmv}},          {"XgemvFast", {TryHemv}},
      {"XgemvFastRot", {TryTrmv}},   {"Xger", {TryHer2}},
      {"TrsvRoutine", {TryTrsv}},    {"Invert", {TryTrsm}},
      {"Xgemm", {TryGemm, TrySyrk}}, {"XgemmDirect", {TryGemm, TryTrmm}},
      {"Pad", {TryOmatcopy}},        {"Padtranspose", {TryOmatcopy}}};
  constexpr size_t kValues[] = {0, 1, 1, 1,  2,  2,  3, 4,
                                4, 6, 8, 16, 24, 32, 64};
  std::mt19937 random(GetParam());
  const Precision precision =
      GetParam() % 2 == 0 ? kSingle : Precision::kComplexSingle;
  for (const auto& [kernel, functions] : trials) {
    ParameterMap usual;
    RetrieveParameters(Device().device(), kernel, precision, usual);
    // A walk that keeps each step that is accepted.
    const ScopedOverride restore(kernel, precision, usual);
    const ParameterMap portable = PortableParameters(kernel, precision);
    std::map<std::string, size_t> values(portable.begin(), portable.end());
    for (int step = 0; step < 3000; ++step) {
      std::map<std::string, size_t> next = values;
      for (auto& [name, value] : next) {
        if (name != "VARIANT" && random() % next.size() < 2) {
          value = kValues[random() % std::size(kValues)];
        }
      }
      if (OverrideParameters(Device().device(), kernel, precision,
                             {next.begin(), next.end()}) ==
          StatusCode::kSuccess) {
        values = next;
      }
    }
    SCOPED_TRACE(kernel + " " + ::testing::PrintToString(values));
    const ScopedOverride choice =
        ForceDirectGemm(precision, kernel == "XgemmDirect");
    for (TrialFunction function : functions) {
      Sweep(function, precision, Mode::kIntegers, {1, 17, 48, 100}, 20);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Common, RandomParametersTest, ::testing::Values(0));
INSTANTIATE_TEST_SUITE_P(Exhaustive, RandomParametersTest,
                         ::testing::Range(1, 8));

}  // namespace
}  // namespace clblast::testing
