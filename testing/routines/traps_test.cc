// A program that traps floating-point exceptions before it starts OpenCL hands
// its traps on to a CPU driver's threads. Kernels must then raise none but the
// data's own. Each test takes a new process, which a trap kills.

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#include "gmock/gmock.h"
#include "testing/platform/system.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/draw.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr int kUsualTraps = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
constexpr StatusCode kOk = StatusCode::kSuccess;

cl_command_queue* Queue() { return &Device().queue(); }

[[noreturn]] void RunAndExit(int traps, const std::function<void()>& test) {
  SetTraps(traps);
  // The driver's threads have the traps once there is a queue. The references,
  // on this thread, can then do without.
  Device();
  SetTraps(0);
  test();
  // GoogleTest prints nothing in such a process.
  const ::testing::TestResult& result =
      *::testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int i = 0; i < result.total_part_count(); ++i) {
    std::cerr << result.GetTestPartResult(i);
  }
  std::_Exit(result.Failed() ? 1 : 0);
}

void UnderTraps(int traps, const std::function<void()>& test) {
  if (!SetTraps(traps)) GTEST_SKIP() << "this system has no traps";
  SetTraps(0);
  // The new process comes through here too, and must not start OpenCL yet.
  constexpr char kIsCpu[] = "TRAPS_TEST_IS_ON_CPU";
  if (std::getenv(kIsCpu) == nullptr && !Device().info.is_cpu) {
    GTEST_SKIP() << "only a CPU has traps";
  }
  SetVariable(kIsCpu, "1");
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(RunAndExit(traps, test), ::testing::ExitedWithCode(0), "");
}

// Any arithmetic on these traps. They fill 64 bits.
std::uint64_t SignallingNans(Precision precision) {
  if (precision == Precision::kHalf) return 0x7d007d007d007d00;
  return IsDouble(precision) ? 0x7ff4000000000000 : 0x7fa000007fa00000;
}

// Leaves signalling NaNs where the next kernels will have their arrays.
void PoisonStacks(Precision precision) {
  static auto* const kernel = new cl::Kernel(cl::Program(Device().context, R"(
        kernel void Poison(ulong bits) {
          volatile ulong stack[1 << 17];
          for (int i = 0; i < 1 << 17; ++i) stack[i] = bits;
        })",
                                                         /*build=*/true),
                                             "Poison");
  kernel->setArg(
      0, SignallingNans(precision == Precision::kHalf ? Precision::kSingle
                                                      : precision));
  Device().queue.enqueueNDRangeKernel(*kernel, cl::NullRange,
                                      2 * Device().info.compute_units, 1);
}

// The harness puts quiet NaNs in all that must not be read.
void MakeNansSignal(Operand& operand) {
  const size_t parts = IsComplex(operand.precision) ? 2 : 1;
  const size_t bytes = ElementBytes(operand.precision) / parts;
  const std::uint64_t nans = SignallingNans(operand.precision);
  for (size_t i = 0; i < operand.uploaded.size() / bytes; ++i) {
    const Complex value =
        Decode(operand.precision, operand.uploaded, i / parts);
    if (std::isnan(i % parts == 0 ? value.real() : value.imag())) {
      std::memcpy(&operand.uploaded[i * bytes], &nans, bytes);
    }
  }
  operand.device_buffer = Upload(operand.uploaded);
}

void RunAmidSignallingNans(const PreparedCall& prepared) {
  prepared.Upload();
  for (Operand& operand : prepared.operands) MakeNansSignal(operand);
  PoisonStacks(prepared.operands.back().precision);
  ASSERT_EQ(prepared.call.run(Queue(), nullptr), kOk);
  prepared.check_results();
}

void RunRoutines(Precision precision, Mode mode, const Driver& driver,
                 const std::set<std::string>& left_out = {}) {
  for (const CatalogEntry& routine : RoutinesIn(precision)) {
    if (left_out.count(routine.name) > 0) continue;
    std::cerr << routine.name << "\n";  // The last is the one that trapped.
    for (std::uint32_t seed = 0; seed < 24; ++seed) {
      const double max_work = seed % 8 == 0 ? 1e5 : 4e3;
      Draw{routine, precision, mode, max_work, seed}.Run(driver);
    }
  }
}

class TrapsDeathTest : public ::testing::TestWithParam<Precision> {};

TEST_P(TrapsDeathTest, OrdinaryDataRaisesNothing) {
  UnderTraps(kUsualTraps, [] {
    RunRoutines(GetParam(), Mode::kRandom, RunAmidSignallingNans);
  });
}

INSTANTIATE_TEST_SUITE_P(Common, TrapsDeathTest,
                         ::testing::Values(Precision::kSingle,
                                           Precision::kComplexSingle),
                         NameOfPrecision);
INSTANTIATE_TEST_SUITE_P(Exhaustive, TrapsDeathTest,
                         ::testing::Values(Precision::kHalf, Precision::kDouble,
                                           Precision::kComplexDouble),
                         NameOfPrecision);

// A CPU gets these kernels if its own fail to build, or from a tuning file.
TEST(ExhaustiveTrapsDeathTest, TheFormsForGpusRaiseNothing) {
  UnderTraps(kUsualTraps, [] {
    AsIfOnGpu([] {
      for (Precision precision :
           {Precision::kSingle, Precision::kComplexSingle}) {
        RunRoutines(precision, Mode::kRandom, RunAmidSignallingNans);
      }
    });
  });
}

// One infinity among real numbers other than zero makes no NaN, but in a solve,
// which subtracts it from itself. Trmm and Convgemm make NaNs and mend them.
TEST(SpareLanesDeathTest, MeetAnInfinityQuietly) {
  UnderTraps(kUsualTraps, [] {
    RunRoutines(Precision::kSingle, Mode::kInfinity, RunAmidSignallingNans,
                {"Trsv", "Tbsv", "Tpsv", "Trsm", "Trmm", "Convgemm"});
  });
}

TEST(SpareLanesDeathTest, MeetAnInfiniteScalarQuietly) {
  UnderTraps(kUsualTraps, [] {
    const cl::Buffer ones = Upload(std::vector<float>(9, 1));
    const cl::Buffer x = Upload<float>({1, 2, 3}), y = Upload<float>({1, 2, 3}),
                     c = Upload(std::vector<float>(9, 1));
    EXPECT_EQ(Scal(3, INFINITY, x(), 0, 1, Queue()), kOk);
    EXPECT_EQ(Axpy(3, INFINITY, ones(), 0, 1, y(), 0, 1, Queue()), kOk);
    EXPECT_EQ(Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 3, 3, 3,
                   INFINITY, ones(), 0, 3, ones(), 0, 3, INFINITY, c(), 0, 3,
                   Queue()),
              kOk);
    for (const cl::Buffer& result : {x, y, c}) {
      EXPECT_THAT(Download<float>(result), Each(INFINITY));
    }
  });
}

TEST(SpareLanesDeathTest, DivideByZeroQuietly) {
  UnderTraps(FE_INVALID, [] {
    const cl::Buffer a = Upload<float>({0}), b = Upload<float>({1, 2, 3});
    EXPECT_EQ(
        Trsm(Layout::kColMajor, Side::kLeft, Triangle::kLower, Transpose::kNo,
             Diagonal::kNonUnit, 1, 3, 1.0f, a(), 0, 1, b(), 0, 1, Queue()),
        kOk);
    EXPECT_THAT(Download<float>(b), Each(INFINITY));
  });
}

// Trmm leaves a copy of B in the scratch, where the splits of Syrk then write
// only their triangles.
TEST(StaleScratchDeathTest, IsNotAddedUp) {
  UnderTraps(kUsualTraps, [] {
    constexpr size_t kSide = 30, kLong = 40000;
    const cl::Buffer c = Upload(std::vector<float>(kSide * kSide, 0));
    const cl::Buffer huge = Upload(std::vector<float>(kSide * kLong, 3e38f));
    const cl::Buffer ones = Upload(std::vector<float>(kSide * kLong, 1));
    ASSERT_EQ(Trmm(Layout::kColMajor, Side::kLeft, Triangle::kLower,
                   Transpose::kNo, Diagonal::kUnit, kSide, kLong, 1.0f, c(), 0,
                   kSide, huge(), 0, kSide, Queue()),
              kOk);
    ASSERT_EQ(Syrk(Layout::kColMajor, Triangle::kLower, Transpose::kNo, kSide,
                   kLong, 1.0f, ones(), 0, kSide, 0.0f, c(), 0, kSide, Queue()),
              kOk);
    EXPECT_EQ(Download<float>(c)[1], kLong);
  });
}

TEST(UntakenBranchesDeathTest, Nrm2RaisesNothingAtAnySize) {
  UnderTraps(kUsualTraps, [] {
    for (int exponent = -124; exponent < 125; ++exponent) {
      const float unit = std::ldexp(1.0f, exponent);
      const cl::Buffer x = Upload<float>({0.75f * unit, unit, 0});
      ASSERT_EQ(Nrm2<float>(2, x(), 2, x(), 0, 1, Queue()), kOk);
      ASSERT_FLOAT_EQ(Download<float>(x)[2], 1.25f * unit);
      const cl::Buffer mixed = Upload<float>({1, unit, 0});
      ASSERT_EQ(Nrm2<float>(2, mixed(), 2, mixed(), 0, 1, Queue()), kOk);
      ASSERT_FLOAT_EQ(Download<float>(mixed)[2], std::hypot(1.0f, unit));
    }
  });
}

TEST(UntakenBranchesDeathTest, ProductsOfThreeRaiseNothingInRange) {
  UnderTraps(kUsualTraps, [] {
    const cl::Buffer x = Upload<float>({0x1p-100f}),
                     y = Upload<float>({0x1p100f}), z = Upload<float>({0});
    ASSERT_EQ(Ger(Layout::kColMajor, 1, 1, 0x1p100f, x(), 0, 1, y(), 0, 1, z(),
                  0, 1, Queue()),
              kOk);
    ASSERT_EQ(Had(1, 0x1p100f, y(), 0, 1, x(), 0, 1, 1.0f, z(), 0, 1, Queue()),
              kOk);
    EXPECT_THAT(Download<float>(z), ElementsAre(0x1p101f));
  });
}

TEST(UntakenBranchesDeathTest, RotgRaisesNothingWithZerosOrAtAnySize) {
  UnderTraps(kUsualTraps, [] {
    for (const float a : {0.0f, 0x1p-120f, 1.0f, 0x1p120f}) {
      for (const float b : {0.0f, 0x1p-120f, 1.0f, 0x1p120f}) {
        const cl::Buffer all = Upload<float>({a, b, 0, 0});
        ASSERT_EQ(Rotg<float>(all(), 0, all(), 1, all(), 2, all(), 3, Queue()),
                  kOk);
        EXPECT_FLOAT_EQ(Download<float>(all)[0], std::hypot(a, b));
      }
    }
  });
}

TEST(UntakenBranchesDeathTest, RotmgRaisesNothingWithZerosOrAtAnySize) {
  UnderTraps(kUsualTraps, [] {
    for (const float d1 : {0.0f, 0x1p-120f, 1.0f, 0x1p120f}) {
      for (const float x : {0.0f, 1.0f}) {
        const cl::Buffer all = Upload<float>({d1, 1, x, 1, 0, 0, 0, 0, 0});
        ASSERT_EQ(Rotmg<float>(all(), 0, all(), 1, all(), 2, all(), 3, all(), 4,
                               Queue()),
                  kOk);
        const std::vector<float> r = Download<float>(all);
        EXPECT_FLOAT_EQ(r[0] * r[2] * r[2], d1 * x * x + 1);
      }
    }
  });
}

TEST(UntakenBranchesDeathTest, ComplexDivisionRaisesNothingAtAnySize) {
  UnderTraps(kUsualTraps, [] {
    for (const float h : {0x1p-140f, 0x1p-60f, 1.0f, 0x1p60f, 0x1p127f}) {
      for (const Float2 value : {Float2(h, h), Float2(h, 0), Float2(0, h)}) {
        const cl::Buffer a = Upload<Float2>({value});
        const cl::Buffer x = Upload<Float2>({value, value, value});
        ASSERT_EQ(
            Trsv<Float2>(Layout::kColMajor, Triangle::kLower, Transpose::kNo,
                         Diagonal::kNonUnit, 1, a(), 0, 1, x(), 0, 1, Queue()),
            kOk);
        ASSERT_EQ(Trsm(Layout::kColMajor, Side::kLeft, Triangle::kLower,
                       Transpose::kNo, Diagonal::kNonUnit, 1, 2, Float2(1), a(),
                       0, 1, x(), 1, 1, Queue()),
                  kOk);
        EXPECT_THAT(Download<Float2>(x), Each(Float2(1)));
      }
    }
  });
}

TEST(UntakenBranchesDeathTest, ARealFactorMeetsAComplexInfinityQuietly) {
  UnderTraps(kUsualTraps, [] {
    for (const size_t n : {1, 3, 70}) {
      const cl::Buffer ones = Upload(std::vector<Float2>(n * n, 1));
      const cl::Buffer x = Upload(std::vector<Float2>(n * n, {INFINITY, 0}));
      const Float2 two = 2;
      ASSERT_EQ(Scal(n * n, two, x(), 0, 1, Queue()), kOk);
      ASSERT_EQ(Gemv(Layout::kColMajor, Transpose::kNo, n, n, two, ones(), 0, n,
                     ones(), 0, 1, two, x(), 0, 1, Queue()),
                kOk);
      ASSERT_EQ(Hemv(Layout::kColMajor, Triangle::kLower, n, two, ones(), 0, n,
                     ones(), 0, 1, two, x(), 0, 1, Queue()),
                kOk);
      ASSERT_EQ(Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, n, n, n,
                     two, ones(), 0, n, ones(), 0, n, two, x(), 0, n, Queue()),
                kOk);
      ASSERT_EQ(Syrk(Layout::kColMajor, Triangle::kLower, Transpose::kNo, n, n,
                     two, ones(), 0, n, two, x(), 0, n, Queue()),
                kOk);
      ASSERT_EQ(Axpy(n * n, two, x(), 0, 1, ones(), 0, 1, Queue()), kOk);
      EXPECT_THAT(Download<Float2>(ones), Each(Float2(INFINITY, 0)));
    }
  });
}

TEST(UntakenBranchesDeathTest, AUnitDiagonalLeavesAnInfinityAlone) {
  UnderTraps(kUsualTraps, [] {
    const cl::Buffer a = Upload<Float2>({{2, 3}});
    const cl::Buffer x = Upload<Float2>({{INFINITY, 1}});
    for (auto* routine : {Tbmv<Float2>, Tbsv<Float2>}) {
      ASSERT_EQ(routine(Layout::kColMajor, Triangle::kLower, Transpose::kNo,
                        Diagonal::kUnit, 1, 0, a(), 0, 1, x(), 0, 1, Queue(),
                        nullptr),
                kOk);
    }
    for (auto* routine : {Trmv<Float2>, Trsv<Float2>}) {
      ASSERT_EQ(
          routine(Layout::kColMajor, Triangle::kLower, Transpose::kNo,
                  Diagonal::kUnit, 1, a(), 0, 1, x(), 0, 1, Queue(), nullptr),
          kOk);
    }
    EXPECT_THAT(Download<Float2>(x), ElementsAre(Float2(INFINITY, 1)));
  });
}

}  // namespace
}  // namespace clblast::testing
