// Runs the kernels for other makes' matrix instructions, with the stand-ins
// that CLBLAST_BUILD_OPTIONS asks for, and has them prove themselves.

#include <algorithm>
#include <ostream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/files/temporary_folder.h"
#include "testing/harness/interposer.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/matmul/only_kernel.h"
#include "testing/matmul/product.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::testing {
namespace {

using internal::DeviceInfo;
using ::testing::HasSubstr;

constexpr Precision kHalf = Precision::kHalf;

struct Make {
  const char* program;
  DeviceInfo device;
  // One that a simulator is quick with, and that a phone has room for.
  const char* small_tile;
};

void PrintTo(const Make& make, std::ostream* stream) {
  *stream << make.program;
}

std::vector<Make> Makes() {
  const char* two_sub_groups = "MWG=32 NWG=32 MDIMC=16 NDIMC=4";
  return {{"mma_turing", internal::Nvidia(75), two_sub_groups},
          {"wmma_gfx11", internal::Amd("gfx1100"), two_sub_groups},
          {"wmma_gfx12", internal::Amd("gfx1201"), two_sub_groups},
          {"mfma", internal::Amd("gfx942"), "MWG=32 NWG=32 MDIMC=8 NDIMC=4"},
          {"dpas8", internal::Intel(12, 55, true),
           "MWG=32 NWG=32 MDIMC=16 NDIMC=8"},
          {"dpas16", internal::Intel(20, 1, true), two_sub_groups}};
}

AsIf Having(const Make& make, bool is_tested) {
  return AsIf([&](DeviceInfo& info) {
    info.is_cpu = false;
    info.max_group_size = std::min<internal::Index>(256, info.max_group_size);
    info.register_bytes = make.device.register_bytes;
    info.matrix_instructions = make.device.matrix_instructions;
    info.is_tested = is_tested;
  });
}

ParameterMap SmallTile(const Make& make) {
  return ParseParameters(
      absl::StrCat("VARIANT=3 KWG=32 KREG=2 MDIMA=1 NDIMB=1 KWI=1 VWM=1 "
                   "VWN=1 STRM=0 STRN=0 SA=1 SB=1 GEMMK=0 ",
                   make.small_tile)
          .c_str());
}

class MatrixCoresTest : public ::testing::TestWithParam<Make> {
 protected:
  void TearDown() override {
    const std::string program = GetParam().program;
    EXPECT_THAT(log_.text(), HasSubstr(program + ": GemmMma"));
    if (!IsSimulated()) {
      EXPECT_THAT(log_.text(), HasSubstr(program + ": right"));
    }
  }

  // A proof would take a simulator minutes.
  const AsIf gpu_ = Having(GetParam(), /*is_tested=*/IsSimulated());
  const ScopedOverride never_direct_ = ForceDirectGemm(kHalf, false);
  const LogCapture log_;
};

TEST_P(MatrixCoresTest, GiveRightResultsInASmallTile) {
  const ScopedOverride small("Xgemm", kHalf, SmallTile(GetParam()));
  Sweep(TryGemm, kHalf, Mode::kIntegers, {9, 35, 70});
}

// Each kernel of the main loop, for the type that `product` is multiplied in.
void TryEachTile(internal::DataType type, const Product& product) {
  for (const internal::GemmKernelPtr& kernel : KernelsFor(type)) {
    if (kernel->variant().traits.rate != &internal::Figures::matrix_mflops) {
      continue;
    }
    const OnlyKernel only(type, kernel);
    EXPECT_TRUE(IsRight(product, "GemmMma"));
  }
}

// Deeper than floats are exact.
void TryIntegers() {
  Product product = {Type::kInt8, Type::kInt8, Type::kInt32, {137, 69, 1100}};
  if (IsSimulated()) product.shape = {37, 9, 140};
  product.bias = {Type::kInt32, 0b01};
  TryEachTile(internal::kInt8, product);
}

TEST(DotProductsTest, ServeInt8) {
  const AsIf gpu = Having({"dot4", internal::Amd("gfx1030"), ""},
                          /*is_tested=*/IsSimulated());
  TryIntegers();
}

// With the first `count` of the tiles that read unaligned halves in place.
void TryUnaligned(int count) {
  if (Device().info.max_group_size < 128) GTEST_SKIP() << "too small a device";
  const AsIf turing = Having(Makes().front(), /*is_tested=*/true);
  for (const internal::GemmKernelPtr& kernel : KernelsFor(internal::kHalf)) {
    const internal::GemmVariant::Traits& traits = kernel->variant().traits;
    if (traits.number || traits.decodes ||
        traits.rate != &internal::Figures::matrix_mflops || --count < 0) {
      continue;
    }
    const OnlyKernel only(internal::kHalf, kernel);
    const LogCapture log;
    Sweep(TryGemm, kHalf, Mode::kIntegers, {7, 34, 73});
    EXPECT_THAT(log.text(), HasSubstr("-DALIGNMENT=2"));
    EXPECT_THAT(log.text(), ::testing::Not(HasSubstr("AlignColumns")));
  }
  EXPECT_LE(count, 0);
}

TEST(UnalignedHalvesTest, AreReadInPlace) { TryUnaligned(1); }
TEST(UnalignedHalvesTest, AreCopiedInOneLaunchForOtherKernels) {
  if (IsSimulated()) GTEST_SKIP() << "no room for the stand-in's default tile";
  const AsIf gpu = Having({"wmma_gfx12", internal::Amd("gfx1201"), ""},
                          /*is_tested=*/true);
  const OnlyKernel only(internal::kHalf, KernelsFor(internal::kHalf).front());
  const LogCapture log;
  Sweep(TryWith<2, 261, TryGemm>, kHalf, Mode::kIntegers, {7, 33});
  for (const TrialFunction batched : {TryGemmBatched, TryGemmStridedBatched}) {
    Sweep(batched, kHalf, Mode::kIntegers, {1, 7, 18});
  }
  EXPECT_THAT(log.text(), HasSubstr("AlignColumns"));
  EXPECT_THAT(log.text(), ::testing::Not(HasSubstr("CopyMatrix")));
}

TEST(ExhaustiveUnalignedHalvesTest, AreReadInPlaceByEachTile) {
  TryUnaligned(4);
}

using ExhaustiveMatrixCoresTest = MatrixCoresTest;

TEST_P(ExhaustiveMatrixCoresTest, ServeInt8) { TryIntegers(); }

TEST_P(ExhaustiveMatrixCoresTest, ServeMatmul) {
  const bool has_bfloat16 =
      GetParam().device.Has(GetParam().program, "bfloat16");
  const Type narrow = has_bfloat16 ? Type::kBfloat16 : Type::kHalf;
  Product product = {Type::kQ5_0, narrow, Type::kFloat, {137, 19, 288}};
  product.bias = {Type::kHalf, 0b01};
  product.activation = Activation::kRelu;
  TryEachTile(has_bfloat16 ? internal::kBfloat16 : internal::kHalf, product);
}

TEST_P(ExhaustiveMatrixCoresTest, GiveRightResultsInTheirOwnTiles) {
  SweepResults(TryGemm, kHalf, {5, 64, 100, 136, 257});
  Sweep(TrySyrk, kHalf, Mode::kIntegers, {100, 257});
  Sweep(TryTrmm, kHalf, Mode::kIntegers, {100, 257});
  Sweep(TryGemmBatched, kHalf, Mode::kIntegers, {40, 136});
}

constexpr auto kNameOfMake = [](const auto& test) {
  return test.param.program;
};
INSTANTIATE_TEST_SUITE_P(All, MatrixCoresTest, ::testing::ValuesIn(Makes()),
                         kNameOfMake);
INSTANTIATE_TEST_SUITE_P(All, ExhaustiveMatrixCoresTest,
                         ::testing::ValuesIn(Makes()), kNameOfMake);

// As a driver that builds the kernel, and makes nothing of its instruction.
struct Miscompiler : OpenClHooks {
  bool AllowsLaunch(cl_kernel kernel, std::size_t) override {
    const cl::Kernel named(kernel, /*retainObject=*/true);
    if (named.getInfo<CL_KERNEL_FUNCTION_NAME>() != "GemmMma") return true;
    ++launches;
    return false;
  }

  int launches = 0;
};

using ProofTest = internal::FolderTest;

TEST_F(ProofTest, AKernelThatIsWrongGivesWayToThePortableOne) {
  if (IsSimulated()) GTEST_SKIP() << "too slow";
  const Make make = Makes().back();
  const AsIf gpu = Having(make, /*is_tested=*/false);
  ParameterMap tile = SmallTile(make);
  tile["KREG"] = 3;  // No other test has a verdict on this.
  const ScopedOverride small("Xgemm", kHalf, tile);
  const ScopedOverride never_direct = ForceDirectGemm(kHalf, false);
  const cl::Buffer ones = Upload(std::vector<half>(64 * 64, FloatToHalf(1)));
  Miscompiler driver;
  for (int call = 0; call < 2; ++call) {
    const cl::Buffer c = Upload(std::vector<half>(64 * 64));
    const LogCapture log;
    EXPECT_EQ(WithHooks(driver,
                        [&] {
                          return Gemm(Layout::kColMajor, Transpose::kNo,
                                      Transpose::kNo, 64, 64, 64,
                                      FloatToHalf(1), ones(), 0, 64, ones(), 0,
                                      64, FloatToHalf(0), c(), 0, 64,
                                      &Device().queue());
                        }),
              StatusCode::kSuccess);
    EXPECT_THAT(Download<half>(c), ::testing::Each(FloatToHalf(64)));
    EXPECT_THAT(log.text(), HasSubstr("has failed on a known answer"));
    EXPECT_EQ(driver.launches, 1);
  }
}

TEST_F(ProofTest, VerdictsOutliveTheProcessButErrorsDoNot) {
  static constexpr internal::Source kSource(internal::ClFile{"test", ""}, "N");
  const auto verdict = [&](int n, const absl::StatusOr<bool>& outcome) {
    internal::BinaryCache cache(Device().device(), Device().info,
                                internal::DiskCache(folder_));
    return cache.Verdict(kSource.Key(internal::kHalf, n),
                         [&] { return outcome; });
  };
  EXPECT_FALSE(verdict(1, absl::UnknownError("no memory")).ok());
  EXPECT_TRUE(verdict(1, true).value());
  EXPECT_FALSE(verdict(2, false).value());
  EXPECT_TRUE(verdict(1, false).value());
  EXPECT_FALSE(verdict(2, true).value());
}

}  // namespace
}  // namespace clblast::testing
