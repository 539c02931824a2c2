#include "clblast/database/database.h"

#include <limits>

#include "clblast/database/kernel_names.h"
#include "gmock/gmock.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

using ::testing::HasSubstr;

constexpr Precision kSingle = Precision::kSingle;

ParameterMap Retrieved(const Database& database, const char* kernel,
                       Precision precision = kSingle) {
  ParameterMap values;
  EXPECT_TRUE(database.Retrieve(kernel, precision, values).ok());
  return values;
}

// A set in the classic style, with no VARIANT.
ParameterMap ClassicXgemm() {
  return {{"MWG", 64},  {"NWG", 64},   {"KWG", 32},   {"MDIMC", 16},
          {"NDIMC", 8}, {"MDIMA", 16}, {"NDIMB", 16}, {"KWI", 2},
          {"VWM", 4},   {"VWN", 2},    {"STRM", 0},   {"STRN", 0},
          {"SA", 1},    {"SB", 1},     {"GEMMK", 0},  {"KREG", 1}};
}

TEST(DatabaseTest, EveryRuleFitsItsDevice) {
  for (const DeviceInfo& device : AllDevices()) {
    const Database database(device, /*strict_math=*/false);
    for (Precision precision : kPrecisions) {
      for (const Parameters& parameters : *database.Find(precision)) {
        for (const KernelName& kernel : KernelNames()) {
          EXPECT_EQ(kernel.check(parameters, device, precision),
                    absl::OkStatus())
              << device.name << " " << NameOf(precision) << " " << kernel.name;
        }
      }
    }
  }
}

TEST(DatabaseTest, TheCpuTileFollowsTheVectorWidth) {
  EXPECT_EQ(Retrieved(Database(Cpu(32), false), "Xgemm")["VWM"], 8);
  EXPECT_EQ(Retrieved(Database(Cpu(64), false), "Xgemm")["VWM"], 16);
  EXPECT_EQ(
      Retrieved(Database(Cpu(64), false), "Xgemm", Precision::kDouble)["VWM"],
      8);
}

TEST(DatabaseTest, AnOverrideHoldsForItsKernelAndPrecisionAlone) {
  Database database(Radeon(), false);
  const ParameterMap in_double =
      Retrieved(database, "Xgemm", Precision::kDouble);
  const auto snapshot = database.Find(kSingle);
  ParameterMap values = ClassicXgemm();
  values["PRECISION"] = 32;  // Unknown names are ignored.
  ASSERT_EQ(database.Override("Xgemm", kSingle, values), absl::OkStatus());

  ParameterMap expected = ClassicXgemm();
  expected["VARIANT"] = 0;
  EXPECT_EQ(Retrieved(database, "Xgemm"), expected);
  EXPECT_EQ(Retrieved(database, "Xgemm", Precision::kDouble), in_double);
  EXPECT_NE(snapshot->front().gemm.kwg, 32);
}

TEST(DatabaseTest, RetrieveMerges) {
  ParameterMap values = {{"OTHER", 7}, {"WGD", 0}};
  ASSERT_TRUE(
      Database(Radeon(), false).Retrieve("XgemmDirect", kSingle, values).ok());
  EXPECT_EQ(values["OTHER"], 7);
  EXPECT_GT(values["WGD"], 0);
}

TEST(DatabaseTest, UnknownNamesHaveTheirStatuses) {
  Database database(Radeon(), false);
  ParameterMap values = ClassicXgemm();
  EXPECT_EQ(CodeOf(database.Override("Gemm", kSingle, values)),
            StatusCode::kInvalidOverrideKernel);
  EXPECT_EQ(CodeOf(database.Override("Xgemm", Precision::kAny, values)),
            StatusCode::kInvalidValue);
  EXPECT_EQ(CodeOf(database.Retrieve("Gemm", kSingle, values)),
            StatusCode::kDatabaseError);
  EXPECT_EQ(CodeOf(database.Retrieve("Xgemm", Precision::kAny, values)),
            StatusCode::kDatabaseError);
}

TEST(DatabaseTest, EveryListedNameIsNeeded) {
  Database database(Radeon(), false);
  for (const auto& [name, value] : ClassicXgemm()) {
    ParameterMap values = ClassicXgemm();
    values.erase(name);
    const absl::Status status = database.Override("Xgemm", kSingle, values);
    EXPECT_EQ(CodeOf(status), StatusCode::kMissingOverrideParameter);
    EXPECT_THAT(std::string(status.message()), HasSubstr(name));
  }
}

TEST(DatabaseTest, ASetThatCannotWorkChangesNothing) {
  Database database(Radeon(), false);
  const ParameterMap before = Retrieved(database, "Xgemm");
  const std::vector<ParameterMap> mistakes = {
      {{"MWG", 0}},     {{"MWG", 48}},
      {{"VWM", 3}},     {{"KWI", 5}},
      {{"KWI", 0}},     {{"NDIMC", 32}},
      {{"KWG", 256}},   {{"KREG", 2}},
      {{"GEMMK", 1}},   {{"SA", 2}},
      {{"VARIANT", 1}}, {{"VARIANT", 2}},
      {{"VARIANT", 9}}, {{"MDIMC", std::numeric_limits<size_t>::max()}}};
  for (ParameterMap values : mistakes) {
    SCOPED_TRACE(values.begin()->first);
    values.merge(ClassicXgemm());
    EXPECT_EQ(CodeOf(database.Override("Xgemm", kSingle, values)),
              StatusCode::kInvalidValue);
    EXPECT_EQ(Retrieved(database, "Xgemm"), before);
  }
}

TEST(DatabaseTest, TheThresholdTakesAnyValue) {
  Database database(Radeon(), false);
  for (const size_t value :
       {size_t{0}, size_t{4096}, std::numeric_limits<size_t>::max()}) {
    EXPECT_TRUE(database
                    .Override("GemmRoutine", kSingle,
                              {{"XGEMM_MIN_INDIRECT_SIZE", value}})
                    .ok());
  }
}

}  // namespace
}  // namespace clblast::internal
