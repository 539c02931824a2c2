// A native kernel finds each of its buffers, whatever the driver does with
// their order, and whatever the caller does with them.

#include <algorithm>
#include <array>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/interposer.h"
#include "testing/harness/scoped_device_info.h"
#include "testing/promises/gate.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr StatusCode kOk = StatusCode::kSuccess;

// The commands that calls enqueue, and the programs that they build.
struct Commands : OpenClHooks {
  cl_int Before(absl::string_view function) override {
    if (function == "clEnqueueNativeKernel") ++native;
    if (function == "clEnqueueNDRangeKernel") ++launches;
    if (function == "clBuildProgram") ++builds;
    return CL_SUCCESS;
  }

  int native = 0;
  int launches = 0;
  int builds = 0;
};

cl::Buffer Filled(float value, size_t size = 4) {
  return Upload(std::vector<float>(size, value));
}

class NativeBuffersTest : public ::testing::Test {
 protected:
  void SetUp() override {
    if (!HasNativeKernels()) GTEST_SKIP() << "no native kernels";
  }

  // C = A B, of 2 x 2.
  void Multiply(const cl::Buffer& a, const cl::Buffer& b, const cl::Buffer& c,
                const std::array<size_t, 3>& offsets = {},
                cl::CommandQueue& queue = Device().queue) {
    const auto call = [&] {
      return Gemm<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo, 2,
                         2, 2, 1, a(), offsets[0], 2, b(), offsets[1], 2, 0,
                         c(), offsets[2], 2, &queue());
    };
    EXPECT_EQ(WithHooks(commands_, call), kOk) << GetLastErrorMessage();
  }

  Commands commands_;
};

TEST_F(NativeBuffersTest, ACallCompilesNothingAndSoonTakesOneCommand) {
  ASSERT_EQ(ClearCache(), kOk);
  const cl::Buffer a = Filled(2), b = Filled(3), c = Filled(0);
  Multiply(a, b, c);
  EXPECT_THAT(Download<float>(c), Each(12));
  const int first_time = commands_.native;
  Multiply(b, b, a);
  EXPECT_THAT(Download<float>(a), Each(18));
  EXPECT_EQ(commands_.native, first_time + 1);
  EXPECT_EQ(commands_.launches, 0);
  EXPECT_EQ(commands_.builds, 0);
}

// New buffers get the handles and the memory of old ones, in any pairing.
TEST_F(NativeBuffersTest, TheyMayBeMadeAndReleasedInAnyOrder) {
  const std::vector<float> values[] = {
      {1, 2, 3, 4}, {5, 6, 7, 8}, {0, 0, 0, 0}};
  std::array<int, 3> order = {0, 1, 2};
  for (size_t round = 0; round < 300 && !HasFailure(); ++round) {
    std::array<cl::Buffer, 3> buffers;
    for (const int i : order) {
      std::vector<float> padded = values[i];
      padded.resize(4 + (round + i) % 7 * 300);
      buffers[i] = Upload(padded);
    }
    Multiply(buffers[0], buffers[1], buffers[2]);
    std::vector<float> product = Download<float>(buffers[2]);
    product.resize(4);
    EXPECT_THAT(product, ElementsAre(23, 34, 31, 46));
    std::next_permutation(order.begin(), order.end());
  }
  EXPECT_EQ(commands_.launches, 0);
}

TEST_F(NativeBuffersTest, OneMayHoldSeveralOperands) {
  const cl::Buffer other = Filled(5);
  const cl::Buffer all = Upload<float>({2, 2, 2, 2, 3, 3, 3, 3, 0, 0, 0, 0});
  Multiply(all, all, all, {0, 4, 8});
  Multiply(all, other, all, {0, 0, 4});
  EXPECT_THAT(Download<float>(all),
              ElementsAre(2, 2, 2, 2, 20, 20, 20, 20, 12, 12, 12, 12));
  EXPECT_EQ(commands_.launches, 0);
}

TEST_F(NativeBuffersTest, TheyMayBeTheHostsMemoryOrReadOnly) {
  alignas(4096) static std::array<float, 4> twos = {2, 2, 2, 2};
  std::array<float, 4> threes = {3, 3, 3, 3};
  const cl::Context& context = Device().context;
  const cl::Buffer c(context, CL_MEM_WRITE_ONLY, sizeof twos);
  const cl::Buffer b(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR,
                     sizeof threes, threes.data());
  const cl::Buffer a(context, CL_MEM_USE_HOST_PTR, sizeof twos, twos.data());
  Multiply(a, b, c);
  EXPECT_THAT(Download<float>(c), Each(12));
  EXPECT_EQ(commands_.launches, 0);
}

TEST_F(NativeBuffersTest, AParentAndItsSubBufferBothServe) {
  const size_t align =
      Device().device.getInfo<CL_DEVICE_MEM_BASE_ADDR_ALIGN>() / 8;
  std::vector<float> values(align / sizeof(float), 2);
  values.resize(values.size() + 4, 3);
  cl::Buffer parent = Upload(values);
  const cl_buffer_region region = {align, 4 * sizeof(float)};
  cl::Buffer part =
      parent.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  const cl::Buffer c = Filled(0);
  Multiply(parent, parent, c);
  EXPECT_THAT(Download<float>(c), Each(8));
  {
    const Gate gate(Device().queue);
    Multiply(part, part, Filled(0));
    Multiply(parent, part, c);
    part = parent = cl::Buffer();
  }
  EXPECT_THAT(Download<float>(c), Each(12));
  EXPECT_EQ(commands_.launches, 0);
}

TEST_F(NativeBuffersTest, TheyMayBeReleasedBeforeTheCallRuns) {
  const cl::Buffer c = Filled(0);
  std::vector<cl::Buffer> others;
  {
    const Gate gate(Device().queue);
    Multiply(Filled(2), Filled(3), c);
    // These would take the place of the two, if they were gone.
    others.assign({Filled(7), Filled(7), Filled(7), Filled(7)});
  }
  EXPECT_THAT(Download<float>(c), Each(12));
}

TEST_F(NativeBuffersTest, AQueueThatMetThemFirstMayStillBeHeld) {
  const cl::Buffer held = Filled(0), c = Filled(0), b = Filled(3),
                   a = Filled(2);
  TestDevice second = AnotherQueue(Device().context);
  {
    const Gate gate(second.queue);
    Multiply(a, b, held, {}, second.queue);
    Multiply(a, b, c);
    EXPECT_THAT(Download<float>(c), Each(12));
  }
  EXPECT_THAT(Download<float>(held, second.queue), Each(12));
}

}  // namespace
}  // namespace clblast::testing
