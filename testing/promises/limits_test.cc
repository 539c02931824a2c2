// A refusal that could be foreseen comes before anything is overwritten, and so
// leaves the call to another variant.

#include <optional>
#include <vector>

#include "absl/strings/match.h"
#include "clblast/drivers/driver.h"
#include "gmock/gmock.h"
#include "testing/harness/interposer.h"
#include "testing/harness/log_capture.h"
#include "testing/promises/packing_gemm.h"

namespace clblast::testing {
namespace {

// More than a solve takes in one block.
constexpr size_t kSide = 640;

// Plays a driver that refuses the tiled GEMM kernel at its launch, and says so
// beforehand to those who ask.
class TightDriver : public OpenClHooks {
 public:
  TightDriver(cl_kernel_work_group_info limit, cl_ulong answer, cl_int refusal)
      : limit_(limit), answer_(answer), refusal_(refusal) {}

  void OnKernelInfo(cl_kernel kernel, cl_kernel_work_group_info name,
                    void* value) override {
    if (name == limit_ && IsTiled(kernel)) {
      *static_cast<cl_ulong*>(value) = answer_;
    }
  }
  bool AllowsLaunch(cl_kernel kernel, size_t) override {
    is_refusing_ = IsTiled(kernel);
    return true;
  }
  cl_int Before(absl::string_view function) override {
    return function == "clEnqueueNDRangeKernel" && is_refusing_ ? refusal_
                                                                : CL_SUCCESS;
  }

 private:
  static bool IsTiled(cl_kernel kernel) {
    return absl::StartsWith(cl::Kernel(kernel, /*retainObject=*/true)
                                .getInfo<CL_KERNEL_FUNCTION_NAME>(),
                            "GemmTiled");
  }

  cl_kernel_work_group_info limit_;
  cl_ulong answer_;
  cl_int refusal_;
  bool is_refusing_ = false;
};

// Plays a driver that finds a buffer's memory at its first use, and has none.
class FullDevice : public OpenClHooks {
 public:
  void OnNewBuffer(cl_mem, size_t) override { has_new_buffer_ = true; }
  bool AllowsLaunch(cl_kernel kernel, size_t) override {
    // Packing is the first to use the scratch.
    is_packing_ = absl::StartsWith(cl::Kernel(kernel, /*retainObject=*/true)
                                       .getInfo<CL_KERNEL_FUNCTION_NAME>(),
                                   "Copy");
    return true;
  }
  cl_int Before(absl::string_view function) override {
    const bool uses_it = function == "clEnqueueMigrateMemObjects" ||
                         (function == "clEnqueueNDRangeKernel" && is_packing_);
    return has_new_buffer_ && uses_it ? CL_MEM_OBJECT_ALLOCATION_FAILURE
                                      : CL_SUCCESS;
  }

 private:
  bool has_new_buffer_ = false;
  bool is_packing_ = false;
};

// Trsm overwrites B block by block, with products in between. A is a triangle
// of ones, and B is such that the solution is all ones too.
class LimitsTest : public ::testing::Test {
 protected:
  LimitsTest() {
    if (Device().info.is_cpu) {
      short_blocks_.emplace("Invert", Precision::kSingle,
                            CpuSolveParameters(kSide / 2));
    }
    ClearCache();
    for (size_t i = 0; i < b_values_.size(); ++i) b_values_[i] = i % kSide + 1;
    b_ = Upload(b_values_);
  }
  ~LimitsTest() override { ClearCache(); }

  StatusCode Solve(OpenClHooks& driver) {
    return WithHooks(driver, [&] {
      return Trsm(Layout::kColMajor, Side::kLeft, Triangle::kLower,
                  Transpose::kNo, Diagonal::kNonUnit, kSide, kSide, 1.0F, a_(),
                  0, kSide, b_(), 0, kSide, &Device().queue());
    });
  }

  void ExpectSolvedByAFallback(OpenClHooks& driver) {
    const LogCapture log;
    EXPECT_EQ(Solve(driver), StatusCode::kSuccess) << GetLastErrorMessage();
    EXPECT_TRUE(log.fell_back()) << log.text();
    EXPECT_TRUE(Download<float>(b_) == std::vector<float>(kSide * kSide, 1));
  }

  const PackingGemm packing_;
  std::optional<ScopedOverride> short_blocks_;
  std::vector<float> b_values_ = std::vector<float>(kSide * kSide);
  const cl::Buffer a_ = Upload(std::vector<float>(kSide * kSide, 1));
  cl::Buffer b_;
};

TEST_F(LimitsTest, OnAKernelsWorkGroupAreAskedFor) {
  TightDriver mali(CL_KERNEL_WORK_GROUP_SIZE, 32, CL_INVALID_WORK_GROUP_SIZE);
  ExpectSolvedByAFallback(mali);
}

TEST_F(LimitsTest, OnAKernelsLocalMemoryAreAskedFor) {
  if (Device().info.understates_local_memory) {
    GTEST_SKIP() << "its assembler checks that";
  }
  TightDriver driver(CL_KERNEL_LOCAL_MEM_SIZE,
                     Device().info.local_memory_bytes + 1, CL_OUT_OF_RESOURCES);
  ExpectSolvedByAFallback(driver);
}

TEST_F(LimitsTest, OnTheDevicesMemoryAreMetBeforeTheFirstLaunch) {
  if (!internal::DriverOf(Device().info).CanMigrate()) {
    GTEST_SKIP() << "this driver cannot be asked to place scratch";
  }
  FullDevice driver;
  if (Solve(driver) == StatusCode::kSuccess) b_values_.assign(kSide * kSide, 1);
  EXPECT_TRUE(Download<float>(b_) == b_values_);
}

}  // namespace
}  // namespace clblast::testing
