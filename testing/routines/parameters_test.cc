// OverrideParameters and RetrieveParameters on a real device. The rules for
// what they accept are tested with made-up devices, in unit/database_test.cc.

#include <string>

#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::HasSubstr;

std::string LogOfAGemm() {
  const PlainGemm gemm(400, 400, 400);
  gemm.Run();  // The log of a first call also tells of the compiler.
  const LogCapture log;
  EXPECT_EQ(gemm.Run(), StatusCode::kSuccess);
  EXPECT_THAT(Download<float>(gemm.c), Each(400));
  return log.text();
}

TEST(ParametersTest, OverridingWithWhatWasRetrievedKeepsTheFastPath) {
  const std::string before = LogOfAGemm();
  ParameterMap parameters;
  ASSERT_EQ(RetrieveParameters(Device().device(), "Xgemm", Precision::kSingle,
                               parameters),
            StatusCode::kSuccess);
  const ScopedOverride same("Xgemm", Precision::kSingle, parameters);
  EXPECT_EQ(LogOfAGemm(), before);
}

TEST(ParametersTest, AMapWithoutAVariantMeansThePortableKernel) {
  ParameterMap parameters = PortableParameters("Xgemm", Precision::kSingle);
  parameters.erase("VARIANT");
  const ScopedOverride classic("Xgemm", Precision::kSingle, parameters);
  const ScopedOverride never_direct =
      ForceDirectGemm(Precision::kSingle, false);
  EXPECT_THAT(LogOfAGemm(), HasSubstr("gemm/portable/tiled"));
}

TEST(ParametersTest, RetrieveMerges) {
  ParameterMap values = {{"OTHER", 7}, {"WGD", 0}};
  ASSERT_EQ(RetrieveParameters(Device().device(), "XgemmDirect",
                               Precision::kSingle, values),
            StatusCode::kSuccess);
  EXPECT_EQ(values["OTHER"], 7);
  EXPECT_GT(values["WGD"], 0);
}

TEST(ParametersTest, AnUnknownPrecisionHasItsStatuses) {
  ParameterMap values = PortableParameters("Xgemm", Precision::kSingle);
  EXPECT_EQ(
      OverrideParameters(Device().device(), "Xgemm", Precision::kAny, values),
      StatusCode::kInvalidValue);
  EXPECT_EQ(
      RetrieveParameters(Device().device(), "Xgemm", Precision::kAny, values),
      StatusCode::kDatabaseError);
}

TEST(ParametersTest, ANullDeviceIsAnError) {
  ParameterMap parameters;
  EXPECT_EQ(static_cast<int>(RetrieveParameters(
                nullptr, "Xgemm", Precision::kSingle, parameters)),
            CL_INVALID_DEVICE);
  EXPECT_TRUE(parameters.empty());
}

}  // namespace
}  // namespace clblast::testing
