#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_split.h"
#include "clblast/database/rules.h"
#include "clblast/routines/every_kernel.h"
#include "gtest/gtest.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

TEST(HopperPtxTest, RenamesTheTargetAndUncommentsMarkedLines) {
  for (const std::string target : {"sm_90", "sm_90a"}) {
    EXPECT_EQ(NvidiaDriver()
                  .Edit(".target " + target + ", texmode\n// a\n//@wgmma;\n")
                  .value(),
              ".target sm_90a, texmode\n// a\nwgmma;\n");
  }
}

TEST(HopperPtxTest, RefusesWhatItCannotEdit) {
  EXPECT_FALSE(NvidiaDriver().Edit("\177ELF").ok());
  EXPECT_FALSE(NvidiaDriver().Edit(".target sm_80\n//@wgmma;").ok());
  EXPECT_FALSE(NvidiaDriver().Edit(".target sm_90\nret;").ok());
}

// Without the wait, some assemblers leave TMA's cache of descriptors unflushed.
TEST(HopperPtxTest, EachAcquireOfATensorMapIsFollowedByAWaitForBulkCopies) {
  const DeviceInfo device = Nvidia(90);
  const Parameters parameters =
      ParametersByRule(device, kHalf, FallbackLevel::kFastest, false);
  Plan plan(device.ScratchLimit());
  PlanEveryKernel({device, parameters, plan}, kHalf);
  int acquires = 0;
  for (const Launch& launch : plan.launches()) {
    const std::vector<std::string> instructions =
        absl::StrSplit(launch.program().source->text, "//@");
    for (std::size_t i = 0; i < instructions.size(); ++i) {
      const auto is_acquire = [&](std::size_t at) {
        return absl::StartsWith(instructions.at(at),
                                "fence.proxy.tensormap::generic.acquire");
      };
      if (!is_acquire(i) || is_acquire(i + 1)) continue;
      ++acquires;
      EXPECT_TRUE(absl::StartsWith(instructions.at(i + 1),
                                   "cp.async.bulk.commit_group;"));
      EXPECT_TRUE(absl::StartsWith(instructions.at(i + 2),
                                   "cp.async.bulk.wait_group.read 0;"));
    }
  }
  EXPECT_GT(acquires, 0);
}

}  // namespace
}  // namespace clblast::internal
