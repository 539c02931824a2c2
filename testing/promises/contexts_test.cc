// Contexts and sub-devices that are in use stay cached, however many they are,
// and those that the user has released do not pile up.

#include <array>
#include <deque>
#include <vector>

#include "gmock/gmock.h"
#include "testing/promises/fresh_process.h"
#include "testing/promises/ledger.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr StatusCode kOk = StatusCode::kSuccess;
// As docs/promises.md has them.
constexpr size_t kRecentContexts = 4;
constexpr int kCallsPerSweep = 4096;

// A user's context, with work that takes programs and scratch.
struct Client {
  static constexpr size_t kLength = 1 << 18;

  explicit Client(const cl::Device& device = Device().device)
      : context(device), queue(context, device) {}

  void Work(Ledger& ledger) {
    WithHooks(ledger, [&] {
      EXPECT_EQ(gemm.Run(queue), kOk);
      EXPECT_EQ(Sum<float>(kLength, sum(), 0, x(), 0, 1, &queue()), kOk);
    });
    EXPECT_THAT(Download<float>(gemm.c, queue), Each(9));
    EXPECT_THAT(Download<float>(sum, queue), ElementsAre(kLength));
  }

  cl::Context context;
  cl::CommandQueue queue;
  PlainGemm gemm{9, 9, 9, context};
  cl::Buffer x = Upload(std::vector<float>(kLength, 1), context);
  cl::Buffer sum = Upload<float>({0}, context);
};

struct Counter : Ledger {
  cl_int Before(absl::string_view function) override {
    builds += function == "clBuildProgram" ? 1 : 0;
    return CL_SUCCESS;
  }

  int builds = 0;
};

// A GPU's driver takes long to make a context, and much memory.
size_t ManyContexts() { return Device().info.is_cpu ? 64 : 8; }

TEST(ContextsTest, InRotationBuildAndAllocateNothing) {
  Counter counter;
  std::deque<Client> clients(ManyContexts());
  const auto round = [&] {
    for (Client& client : clients) client.Work(counter);
  };
  round();
  const int builds = counter.builds;
  round();
  const size_t buffers = counter.buffers_made();
  for (int calls = 0; calls < kCallsPerSweep; calls += 2 * clients.size()) {
    round();
  }
  EXPECT_EQ(counter.builds, builds);
  EXPECT_EQ(counter.buffers_made(), buffers);
  counter.ExpectNothingLeftAfterClearing();
}

TEST(ContextsTest, InUseKeepTheirProgramsWhileOthersComeAndGo) {
  Counter counter;
  Client lasting;
  lasting.Work(counter);
  for (size_t i = 0; i < 2 * kRecentContexts; ++i) Client().Work(counter);
  const int builds = counter.builds;
  lasting.Work(counter);
  EXPECT_EQ(counter.builds, builds);
  counter.ExpectNothingLeftAfterClearing();
}

TEST(ContextsTest, ThatWereReleasedTogetherGoWithNoNewOneToPushThem) {
  Ledger ledger;
  Client lasting;
  lasting.Work(ledger);
  const size_t objects_each = ledger.objects();
  for (Client& client : std::deque<Client>(ManyContexts())) client.Work(ledger);
  for (int calls = 0; calls < 2 * kCallsPerSweep; ++calls) {
    ASSERT_EQ(
        WithHooks(ledger, [&] { return lasting.gemm.Run(lasting.queue); }),
        kOk);
  }
  lasting.queue.finish();
  EXPECT_LE(ledger.objects(), kRecentContexts * objects_each);
  ledger.ExpectNothingLeftAfterClearing();
}

// The heap would tell nothing here: POCL's compiler keeps some of each program.
// A driver may still hold a context for a moment after its release, and so get
// it past one sweep.
template <typename NextDevice>
void ExpectFlat(size_t contexts, const NextDevice& next_device) {
  Ledger ledger;
  Client(next_device()).Work(ledger);
  const size_t objects_each = ledger.objects();
  for (size_t i = 1; i < contexts; ++i) {
    Client(next_device()).Work(ledger);
    ASSERT_LE(ledger.objects(), (kRecentContexts + 1) * objects_each)
        << "after " << i << " contexts";
  }
  ledger.ExpectNothingLeftAfterClearing();
}

TEST(ContextsTest, ThatAreReleasedInTurnTakeFlatMemory) {
  ExpectFlat(ManyContexts(), [] { return Device().device; });
}

TEST(SoakContextsTest, ThatAreReleasedInTurnTakeFlatMemory) {
  ExpectFlat(1000, [] { return Device().device; });
}

bool HasSubDevices() {
  return Device().device.getInfo<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() > 1;
}

cl::Device NewSubDevice() {
  const std::array<cl_device_partition_property, 3> one_unit_each = {
      CL_DEVICE_PARTITION_EQUALLY, 1, 0};
  std::vector<cl::Device> parts;
  Device().device.createSubDevices(one_unit_each.data(), &parts);
  return parts.front();
}

TEST(SubDevicesTest, ThatAreReleasedInTurnTakeFlatMemory) {
  if (!HasSubDevices()) GTEST_SKIP() << "the device cannot be partitioned";
  InFreshProcess({}, [] { ExpectFlat(12, NewSubDevice); });
}

TEST(SubDevicesTest, KeepTheirOverridesUntilTheUserReleasesThem) {
  if (!HasSubDevices()) GTEST_SKIP() << "the device cannot be partitioned";
  struct : OpenClHooks {
    void OnDeviceReference(int change) override { held += change; }
    int held = 0;
  } devices;
  const auto threshold = [](const cl::Device& device) {
    ParameterMap values;
    EXPECT_EQ(
        RetrieveParameters(device(), "GemmRoutine", Precision::kSingle, values),
        kOk);
    return values["XGEMM_MIN_INDIRECT_SIZE"];
  };
  const cl::Device lasting = NewSubDevice();
  ASSERT_EQ(OverrideParameters(lasting(), "GemmRoutine", Precision::kSingle,
                               {{"XGEMM_MIN_INDIRECT_SIZE", 77}}),
            kOk);
  for (int i = 0; i < 20; ++i) {
    const cl::Device passing = NewSubDevice();
    EXPECT_NE(WithHooks(devices, [&] { return threshold(passing); }), 77);
    EXPECT_LE(devices.held, 1);
  }
  ASSERT_EQ(ClearCache(), kOk);
  EXPECT_EQ(threshold(lasting), 77);
}

}  // namespace
}  // namespace clblast::testing
