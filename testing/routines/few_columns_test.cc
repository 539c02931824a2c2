// On a GPU, Trsm takes a few right-hand sides as so many vectors, in the same
// launches.

#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

TEST(FewColumnsTest, AreSolvedAsVectors) {
  const AsIf gpu([](internal::DeviceInfo& info) {
    if (!info.is_cpu) return;
    DescribeSmallGpu(info);
    info.compute_units = 4;
  });
  // Three segments and a part.
  const size_t order = Device().info.is_cpu ? 53 : 801;
  const LogCapture log;
  Sweep(TryTrsm, Precision::kSingle, Mode::kIntegers, {3, order}, 200);
  EXPECT_THAT(log.text(), ::testing::HasSubstr("SolveSegments"));
}

}  // namespace
}  // namespace clblast::testing
