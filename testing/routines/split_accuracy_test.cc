// The bfloat16 split is on by default, so it has to be as good as FP32.

#include <cblas.h>

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <complex>
#include <functional>
#include <iostream>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_format.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::HasSubstr;

constexpr size_t kSide = 384;

// A is kSide x k, and B is k x kSide.
struct Operands {
  explicit Operands(size_t depth) : k(depth), a(kSide * k), b(k * kSide) {}

  float& A(size_t i, size_t p) { return a[i + p * kSide]; }
  float& B(size_t p, size_t j) { return b[p + j * k]; }

  size_t k;
  std::vector<float> a;
  std::vector<float> b;
  Precision precision = Precision::kSingle;
};

// Makes this the real form of a complex product, in which each x + y i of A is
// the square (x, -y; y, x). The even columns are then the complex A.
void MakeComplex(Operands& operands) {
  operands.precision = Precision::kComplexSingle;
  for (size_t p = 0; p < operands.k; p += 2) {
    for (size_t i = 0; i < kSide; i += 2) {
      operands.A(i, p + 1) = -operands.A(i + 1, p);
      operands.A(i + 1, p + 1) = operands.A(i, p);
    }
  }
}

std::mt19937& Random() {
  static std::mt19937 random(7);
  return random;
}

float Uniform(float low = -1) {
  return std::uniform_real_distribution<float>(low, 1)(Random());
}

// Between 2^exponent and twice that, of either sign.
float Near(int exponent) {
  return std::ldexp(std::copysign(1 + Uniform(0), Uniform()), exponent);
}

void Fill(Operands& operands, const std::function<float()>& draw) {
  std::generate(operands.a.begin(), operands.a.end(), draw);
  std::generate(operands.b.begin(), operands.b.end(), draw);
}

// Each term nearly cancels with the one `distance` further on.
void FillCancelling(Operands& operands, size_t distance) {
  Fill(operands, [] { return Uniform(); });
  for (size_t p = 0; p < operands.k; ++p) {
    if (p / distance % 2 == 0) continue;
    for (size_t i = 0; i < kSide; ++i) {
      operands.A(i, p) = -operands.A(i, p - distance);
      operands.B(p, i) =
          operands.B(p - distance, i) * (1 + 0x1p-12f * Uniform());
    }
  }
}

StatusCode RunAsComplex(const PlainGemm& gemm, size_t real_depth) {
  const size_t m = kSide / 2, k = real_depth / 2;
  cl_command_queue queue = Device().queue();
  return Gemm<std::complex<float>>(
      Layout::kColMajor, Transpose::kNo, Transpose::kNo, m, kSide, k, 1,
      gemm.a(), 0, 2 * m, gemm.b(), 0, k, 0, gemm.c(), 0, m, &queue);
}

std::vector<float> Multiply(const Operands& operands, const char* launch) {
  PlainGemm gemm(kSide, kSide, operands.k);
  gemm.a = Upload(operands.a);
  gemm.b = Upload(operands.b);
  const ScopedOverride never_direct =
      ForceDirectGemm(operands.precision, false);
  const bool is_complex = operands.precision == Precision::kComplexSingle;
  const LogCapture log;
  EXPECT_EQ(is_complex ? RunAsComplex(gemm, operands.k) : gemm.Run(),
            StatusCode::kSuccess);
  EXPECT_FALSE(log.fell_back()) << log.text();
  EXPECT_THAT(log.text(), HasSubstr(launch));
  return Download<float>(gemm.c);
}

// By each kernel that splits such numbers.
std::vector<std::vector<float>> BySplit(const Operands& operands) {
  std::vector<std::vector<float>> all = {Multiply(operands, "GemmSplit")};
  if (operands.precision == Precision::kSingle) {
    const AsIf a100(WithCapability(80));
    all.push_back(Multiply(operands, "mma_split"));
  }
  return all;
}

std::vector<float> ByFma(const Operands& operands) {
  const ScopedOverride tiled("Xgemm", operands.precision,
                             PortableParameters("Xgemm", operands.precision));
  return Multiply(operands, "GemmTiled");
}

std::vector<double> InDouble(const Operands& operands, double (*map)(double)) {
  std::vector<double> a(operands.a.size()), b(operands.b.size()),
      c(kSide * kSide);
  std::transform(operands.a.begin(), operands.a.end(), a.begin(), map);
  std::transform(operands.b.begin(), operands.b.end(), b.begin(), map);
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, kSide, kSide,
              operands.k, 1, a.data(), kSide, b.data(), operands.k, 0, c.data(),
              kSide);
  return c;
}

struct Errors {
  double norm = 0;   // Relative to the result's norm.
  double worst = 0;  // Of one element, relative to |A| |B|.
};

Errors ErrorsOf(const std::vector<float>& result, const Operands& operands) {
  const std::vector<double> exact =
      InDouble(operands, [](double x) { return x; });
  const std::vector<double> scale =
      InDouble(operands, [](double x) { return std::abs(x); });
  Errors errors;
  for (size_t i = 0; i < exact.size(); ++i) {
    const double error = std::abs(result[i] - exact[i]);
    errors.norm += error * error;
    errors.worst = std::max(errors.worst, error / scale[i]);
  }
  errors.norm =
      std::sqrt(errors.norm) / cblas_dnrm2(exact.size(), exact.data(), 1);
  return errors;
}

struct Data {
  const char* name;
  void (*fill)(Operands&);
};

void PrintTo(const Data& data, std::ostream* stream) { *stream << data.name; }

const Data kData[] = {
    {"Uniform", [](Operands& o) { Fill(o, [] { return Uniform(); }); }},
    {"Positive", [](Operands& o) { Fill(o, [] { return Uniform(0); }); }},
    {"WideExponents",
     [](Operands& o) {
       Fill(o, [] { return Near(static_cast<int>(Random()() % 61) - 30); });
     }},
    {"CancellingNeighbours", [](Operands& o) { FillCancelling(o, 1); }},
    {"CancellingPairs", [](Operands& o) { FillCancelling(o, 2); }},
    {"CancellingHalves", [](Operands& o) { FillCancelling(o, o.k / 2); }},
    {"SmallestHeld",
     [](Operands& o) {
       std::generate(o.a.begin(), o.a.end(), [] { return Near(-103); });
       std::generate(o.b.begin(), o.b.end(), [] { return Near(-15); });
     }},
    {"Tiny", [](Operands& o) { Fill(o, [] { return Near(-66); }); }},
    {"DenormalTimesHuge",
     [](Operands& o) {
       std::generate(o.a.begin(), o.a.end(), [] { return Near(-135); });
       std::generate(o.b.begin(), o.b.end(), [] { return Near(100); });
     }},
};

class SplitTest : public ::testing::Test {
  void SetUp() override {
    if (!Device().info.Has("wgmma", "pieces of floats")) {
      GTEST_SKIP() << "for Hopper GPUs";
    }
  }
};

class SplitAccuracyTest
    : public SplitTest,
      public ::testing::WithParamInterface<std::tuple<Data, size_t>> {};

void ExpectWithinOneAndAHalfTimesFma(const Operands& operands) {
  const Errors fma = ErrorsOf(ByFma(operands), operands);
  for (const std::vector<float>& c : BySplit(operands)) {
    const Errors split = ErrorsOf(c, operands);
    std::cout << absl::StrFormat(
        "norm %.2e (FMA %.2e), worst %.2e (FMA %.2e)\n", split.norm, fma.norm,
        split.worst, fma.worst);
    EXPECT_LE(split.norm, std::max(1.5 * fma.norm, 0x1p-22));
    EXPECT_LE(split.worst, std::max(1.5 * fma.worst, 0x1p-22));
  }
}

TEST_P(SplitAccuracyTest, IsAsGoodAsTheFmaKernel) {
  Operands operands(std::get<1>(GetParam()));
  std::get<0>(GetParam()).fill(operands);
  ExpectWithinOneAndAHalfTimesFma(operands);
}

TEST_P(SplitAccuracyTest, IsAsGoodOnComplexNumbers) {
  Operands operands(2 * std::get<1>(GetParam()));
  std::get<0>(GetParam()).fill(operands);
  MakeComplex(operands);
  ExpectWithinOneAndAHalfTimesFma(operands);
}

INSTANTIATE_TEST_SUITE_P(All, SplitAccuracyTest,
                         ::testing::Combine(::testing::ValuesIn(kData),
                                            ::testing::Values(64, 128, 250,
                                                              1024, 4096)),
                         [](const auto& test) {
                           return std::get<0>(test.param).name +
                                  std::to_string(std::get<1>(test.param));
                         });

TEST_F(SplitTest, LeavesSpecialValuesToTheFmaKernel) {
  for (const float special :
       {INFINITY, -INFINITY, NAN, FLT_MAX, FLT_TRUE_MIN, 0x1.fffffep-120f}) {
    SCOPED_TRACE(special);
    // Row 200 of A has only the special value, and B is all ones.
    Operands operands(128);
    Fill(operands, [] { return 1.0f; });
    for (size_t p = 0; p < operands.k; ++p) {
      operands.A(200, p) = p == 77 ? special : 0;
    }
    for (const std::vector<float>& c : BySplit(operands)) {
      for (size_t i = 0; i < c.size(); ++i) {
        const float expected = i % kSide == 200 ? special : 128;
        ASSERT_TRUE(c[i] == expected ||
                    (std::isnan(c[i]) && std::isnan(expected)))
            << i << ": " << c[i];
      }
    }
  }
}

}  // namespace
}  // namespace clblast::testing
