// No call waits for the device, its event covers all of it, and any queue or
// context serves. harness/contract.h has more of this for every routine and
// precision: held and out-of-order queues, and sub-buffers.

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>
#include <deque>
#include <filesystem>
#include <set>
#include <string>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/interposer.h"
#include "testing/promises/fresh_process.h"
#include "testing/promises/gate.h"
#include "testing/promises/ledger.h"
#include "testing/promises/packing_gemm.h"
#include "testing/trials/draw.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::Each;
using ::testing::StartsWith;

constexpr Precision kSingle = Precision::kSingle;
constexpr StatusCode kOk = StatusCode::kSuccess;

struct Recorder : OpenClHooks {
  struct Launch {
    std::vector<cl_event> after;
    cl_event event;
  };

  cl_int Before(absl::string_view function) override {
    functions.emplace(function);
    return CL_SUCCESS;
  }
  void OnLaunched(absl::Span<const cl_event> after, cl_event event) override {
    launches.push_back({{after.begin(), after.end()}, event});
  }

  std::set<std::string> functions;
  std::vector<Launch> launches;
};

// A race on a real queue may go unseen, so this looks at the wait lists too.
TEST(QueuesTest, EachLaunchWaitsForTheLastAndTheHostForNone) {
  if (OutOfOrder() == 0) GTEST_SKIP() << "no out-of-order queues";
  const ScopedDevice unordered(AnotherQueue(Device().context, OutOfOrder()));
  size_t most_launches = 0;
  const Driver driver = [&](const PreparedCall& prepared) {
    prepared.Upload();
    Recorder recorder;
    cl::Event event;
    ASSERT_EQ(WithHooks(recorder,
                        [&] {
                          return prepared.call.run(&Device().queue(), &event());
                        }),
              kOk);
    event.wait();
    prepared.check_results();
    EXPECT_THAT(
        recorder.functions,
        Each(AnyOf(StartsWith("clGet"), StartsWith("clCreate"),
                   StartsWith("clRetain"), "clBuildProgram", "clSetKernelArg",
                   "clEnqueueNDRangeKernel", "clEnqueueMarkerWithWaitList",
                   "clEnqueueMigrateMemObjects")));
    const std::vector<Recorder::Launch>& launches = recorder.launches;
    for (size_t i = 1; i < launches.size(); ++i) {
      EXPECT_THAT(launches[i].after, Contains(launches[i - 1].event));
    }
    EXPECT_TRUE(launches.empty() || event() == launches.back().event);
    most_launches = std::max(most_launches, launches.size());
  };
  for (const CatalogEntry& routine : RoutinesIn(kSingle)) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
      Draw{routine, kSingle, Mode::kIntegers, 1e6, seed}.Run(driver);
    }
  }
  EXPECT_GT(most_launches, 1);
}

TEST(QueuesTest, CallsInFlightOnAnOutOfOrderQueueTakeTurnsWithTheScratch) {
  if (OutOfOrder() == 0) GTEST_SKIP() << "no out-of-order queues";
  const PackingGemm packing;
  const ScopedDevice unordered(AnotherQueue(Device().context, OutOfOrder()));
  std::deque<PlainGemm> gemms;
  for (int i = 0; i < 20; ++i) {
    gemms.emplace_back(64, 64, 64).a = Upload(std::vector<float>(64 * 64, i));
  }
  std::vector<cl::Event> events(gemms.size());
  {
    const Gate gate(Device().queue);
    for (size_t i = 0; i < gemms.size(); ++i) {
      Recorder recorder;
      ASSERT_EQ(
          WithHooks(recorder,
                    [&] { return gemms[i].Run(Device().queue, &events[i]()); }),
          kOk);
      if (i == 0) continue;
      EXPECT_THAT(recorder.launches.at(0).after, Contains(events[i - 1]()));
    }
  }
  for (size_t i = 0; i < gemms.size(); ++i) {
    events[i].wait();
    EXPECT_THAT(Download<float>(gemms[i].c), Each(64 * i));
  }
}

TEST(QueuesTest, OneThatIsHeldDoesNotHoldUpAnother) {
  const PackingGemm packing;
  const PlainGemm held(64, 64, 64), other(64, 64, 64);
  // Some drivers load a kernel at its first launch, and only when idle.
  ASSERT_EQ(other.Run(), kOk);
  Device().queue.finish();
  TestDevice second = AnotherQueue(Device().context);
  {
    const Gate gate(second.queue);
    ASSERT_EQ(held.Run(second.queue), kOk);
    ASSERT_EQ(other.Run(), kOk);
    EXPECT_THAT(Download<float>(other.c), Each(64));
  }
  EXPECT_THAT(Download<float>(held.c, second.queue), Each(64));
}

// Enough calls for a queue to count as alone.
void RunOften(const PlainGemm& gemm, cl::CommandQueue& queue) {
  for (int i = 0; i < 100; ++i) ASSERT_EQ(gemm.Run(queue), kOk);
}

TEST(QueuesTest, OneThatHasLongBeenAloneIsSparedEvents) {
  const PackingGemm packing;
  const PlainGemm gemm(64, 64, 64);
  RunOften(gemm, Device().queue);
  Recorder recorder;
  ASSERT_EQ(WithHooks(recorder, [&] { return gemm.Run(); }), kOk);
  EXPECT_THAT(recorder.launches,
              Each(::testing::Field(&Recorder::Launch::event, nullptr)));
  EXPECT_GT(recorder.launches.size(), 1);
  EXPECT_THAT(Download<float>(gemm.c), Each(64));
}

TEST(QueuesTest, OneThatWasAloneSharesNoScratchWithTheNextAndLeavesNone) {
  const PackingGemm packing;
  const PlainGemm held(64, 64, 64), other(64, 64, 64);
  Ledger ledger;
  std::vector<cl::CommandQueue> queues;
  std::size_t first_objects = 0;
  for (int turn = 0; turn < 4; ++turn) {
    TestDevice alone = AnotherQueue(Device().context);
    TestDevice next = AnotherQueue(Device().context);
    // They live on, so that no handle comes back.
    queues.push_back(alone.queue);
    queues.push_back(next.queue);
    WithHooks(ledger, [&] { RunOften(held, alone.queue); });
    alone.queue.finish();
    const std::size_t buffers = ledger.buffers_made();
    {
      const Gate gate(alone.queue);
      WithHooks(ledger, [&] {
        ASSERT_EQ(held.Run(alone.queue), kOk);
        ASSERT_EQ(other.Run(next.queue), kOk);
      });
      EXPECT_EQ(ledger.buffers_made(), buffers + 1);
    }
    EXPECT_THAT(Download<float>(other.c, next.queue), Each(64));
    EXPECT_THAT(Download<float>(held.c, alone.queue), Each(64));
    if (turn == 0) first_objects = ledger.objects();
    EXPECT_EQ(ledger.objects(), first_objects);
  }
}

TEST(QueuesTest, NeitherTheFirstCallNorLettingGoOfItsProgramsWaits) {
  InFreshProcess({}, [] {
    const PlainGemm gemm(64, 64, 64), again(64, 64, 64);
    {
      const Gate gate(Device().queue);
      ASSERT_EQ(gemm.Run(), kOk);
      ASSERT_EQ(ClearCache(), kOk);
      ASSERT_EQ(again.Run(), kOk);
    }
    EXPECT_THAT(Download<float>(gemm.c), Each(64));
    EXPECT_THAT(Download<float>(again.c), Each(64));
  });
}

// A CPU's kernels see the host's memory, so they can spin until told to stop.
TEST(QueuesTest, TheFirstCallDoesNotWaitForABusyCpu) {
  InFreshProcess({}, [] {
    if (!Device().info.is_cpu) return;
    struct alignas(4096) Signals {
      std::atomic<int> started = 0;
      std::atomic<int> must_stop = 0;
    } signals;
    const cl::Buffer shared(Device().context, CL_MEM_USE_HOST_PTR,
                            sizeof signals, &signals);
    cl::Kernel spin(
        cl::Program(Device().context,
                    "kernel void Spin(volatile global int* signals) {"
                    "  signals[0] = 1; while (signals[1] == 0) {} }",
                    /*build=*/true),
        "Spin");
    spin.setArg(0, shared);
    const TestDevice busy = AnotherQueue(Device().context);
    const PlainGemm gemm(64, 64, 64);
    {
      const Gate gate([&] { signals.must_stop = 1; });
      busy.queue.enqueueNDRangeKernel(spin, cl::NullRange,
                                      1024 * Device().info.compute_units, 1);
      busy.queue.flush();
      while (signals.started == 0) std::this_thread::yield();
      ASSERT_EQ(gemm.Run(), kOk);
    }
    busy.queue.finish();
    EXPECT_THAT(Download<float>(gemm.c), Each(64));
    EXPECT_FALSE(std::filesystem::is_empty(std::getenv("CLBLAST_CACHE_DIR")));
  });
}

// The second context takes the binary of the program that is running.
TEST(QueuesTest, AContextMayStartWhileAnotherHasWorkInFlight) {
  ASSERT_EQ(ClearCache(), kOk);
  TestDevice second = AnotherQueue();
  const PlainGemm running(1500, 1500, 1500),
      held(1500, 1500, 1500, second.context);
  cl::Event event;
  ASSERT_EQ(running.Run(Device().queue, &event()), kOk);
  Device().queue.flush();
  while (event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>() > CL_RUNNING) {
    std::this_thread::yield();
  }
  {
    const Gate gate(second.queue);
    ASSERT_EQ(held.Run(second.queue), kOk);
    EXPECT_THAT(Download<float>(running.c), Each(1500));
  }
  EXPECT_THAT(Download<float>(held.c, second.queue), Each(1500));
}

// The platform's, or else parts of the one. Fewer than two if it has neither.
std::vector<cl::Device> SeveralDevices() {
  std::vector<cl::Device> devices;
  cl::Platform(Device().device.getInfo<CL_DEVICE_PLATFORM>())
      .getDevices(CL_DEVICE_TYPE_ALL, &devices);
  if (devices.size() == 1 && Device().info.is_cpu &&
      Device().info.compute_units > 1) {
    const std::array<cl_device_partition_property, 3> halves = {
        CL_DEVICE_PARTITION_EQUALLY, Device().info.compute_units / 2, 0};
    Device().device.createSubDevices(halves.data(), &devices);
  }
  devices.resize(std::min<size_t>(devices.size(), 2));
  return devices;
}

TEST(QueuesTest, EachDeviceOfAContextServes) {
  InFreshProcess({{"POCL_DEVICES", "pthread pthread"}}, [] {
    const std::vector<cl::Device> devices = SeveralDevices();
    if (devices.size() < 2) GTEST_SKIP() << "there is only one device";
    // Programs come from the compiler, then from memory, then from the disk.
    for (int round = 0; round < 3; ++round) {
      if (round == 2) ClearCache();
      const cl::Context context(devices);
      for (const cl::Device& device : {devices[1], devices[0]}) {
        const ScopedDevice each({device, context,
                                 cl::CommandQueue(context, device),
                                 Device().info});
        for (const char* name : {"Gemm", "DotDotu"}) {
          Draw{RoutineNamed(name), kSingle, Mode::kIntegers, 1e5, 1}.Run();
        }
      }
    }
  });
}

}  // namespace
}  // namespace clblast::testing
