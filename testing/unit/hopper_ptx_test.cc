#include "clblast/cache/hopper_ptx.h"

#include "gtest/gtest.h"

namespace clblast::internal {
namespace {

TEST(HopperPtxTest, RenamesTheTargetAndUncommentsMarkedLines) {
  for (const std::string target : {"sm_90", "sm_90a"}) {
    EXPECT_EQ(EnableHopperInstructions(".target " + target +
                                       ", texmode\n// a\n//@wgmma;\n")
                  .value(),
              ".target sm_90a, texmode\n// a\nwgmma;\n");
  }
}

TEST(HopperPtxTest, RefusesWhatItCannotEdit) {
  EXPECT_FALSE(EnableHopperInstructions("\177ELF").ok());
  EXPECT_FALSE(EnableHopperInstructions(".target sm_80\n//@wgmma;").ok());
  EXPECT_FALSE(EnableHopperInstructions(".target sm_90\nret;").ok());
}

}  // namespace
}  // namespace clblast::internal
