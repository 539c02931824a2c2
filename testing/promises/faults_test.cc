// Makes each OpenCL call fail in turn. The caller gets a status or a right
// result, nothing leaks, and the next call works.

#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <utility>

#include "clblast/drivers/driver.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/promises/fresh_process.h"
#include "testing/promises/ledger.h"
#include "testing/promises/packing_gemm.h"
#include "testing/trials/draw.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::IsSupersetOf;

constexpr Precision kSingle = Precision::kSingle;
constexpr StatusCode kOk = StatusCode::kSuccess;

struct Fault {
  // Of the functions that `strikes`, the call with this number from 0 fails.
  int number = 0;
  std::function<bool(absl::string_view)> strikes = [](absl::string_view) {
    return true;
  };
  cl_int error = CL_OUT_OF_HOST_MEMORY;
  bool persists = false;  // So do all the later ones.
};

Fault Outage(const std::string& function, cl_int error) {
  return {0, [function](absl::string_view name) { return name == function; },
          error,
          /*persists=*/true};
}

// Each sweep of a first call compiles, so it leaves out what every call does.
Fault InFirstCallsOnly() {
  return {0, [](absl::string_view name) {
            return name != "clGetCommandQueueInfo" &&
                   name != "clGetMemObjectInfo" && name != "clSetKernelArg";
          }};
}

class Saboteur : public Ledger {
 public:
  cl_int Before(absl::string_view function) override {
    if (fault_ == nullptr || !fault_->strikes(function)) return CL_SUCCESS;
    const int number = calls_++;
    if (number < fault_->number ||
        (number > fault_->number && !fault_->persists)) {
      return CL_SUCCESS;
    }
    victims_.emplace(function);
    return fault_->error;
  }

  // The fault may be null.
  StatusCode Run(const Fault* fault, const std::function<StatusCode()>& call) {
    fault_ = fault;
    calls_ = 0;
    const StatusCode status = WithHooks(*this, call);
    has_struck_ = fault != nullptr && calls_ > fault->number;
    fault_ = nullptr;
    return status;
  }

  // Returns the status. A success must come with right results.
  StatusCode Call(const Fault* fault, const PreparedCall& prepared) {
    prepared.Upload();
    cl_event event = nullptr;
    const StatusCode status = Run(
        fault, [&] { return prepared.call.run(&Device().queue(), &event); });
    EXPECT_EQ(event != nullptr, status == kOk);
    EXPECT_EQ(GetLastErrorMessage().empty(), status == kOk);
    if (status == kOk) {
      EXPECT_EQ(clWaitForEvents(1, &event), CL_SUCCESS);
      WithHooks(*this, [&] { clReleaseEvent(event); });
      prepared.check_results();
    }
    Device().queue.finish();
    return status;
  }

  // Lets `fault` strike each call in turn. `reset` undoes what the library has
  // kept, and so chooses which of its paths is swept.
  void Sweep(Fault fault, const Draw& draw,
             const std::function<void()>& reset) {
    draw.Run([&](const PreparedCall& prepared) {
      for (; !::testing::Test::HasFailure(); ++fault.number) {
        SCOPED_TRACE("the call that fails is number " +
                     std::to_string(fault.number));
        reset();
        Call(&fault, prepared);
        if (!has_struck_) break;
        EXPECT_EQ(Call(nullptr, prepared), kOk) << GetLastErrorMessage();
      }
    });
  }

  void Clear() { Run(nullptr, ClearCache); }
  bool has_struck() const { return has_struck_; }
  const std::set<std::string>& victims() const { return victims_; }

 private:
  const Fault* fault_ = nullptr;
  int calls_ = 0;
  bool has_struck_ = false;
  std::set<std::string> victims_;
};

Draw Small(const char* routine, std::uint32_t seed = 1,
           Mode mode = Mode::kIntegers) {
  return {RoutineNamed(routine), kSingle, mode, 3e4, seed};
}

class FaultsInEveryRoutineTest : public ::testing::TestWithParam<bool> {};

TEST_P(FaultsInEveryRoutineTest, AreSurvived) {
  const ScopedDevice queue(
      AnotherQueue(Device().context, GetParam() ? OutOfOrder() : 0));
  Saboteur saboteur;
  for (const CatalogEntry& routine : RoutinesIn(kSingle)) {
    const Draw draw = Small(routine.name, GetParam() ? 1 : 2);
    draw.Run([&](const PreparedCall& prepared) {
      saboteur.Call(nullptr, prepared);
    });
    saboteur.Sweep({}, draw, [] {});
  }
  saboteur.Sweep({}, Small("Axpy", 1, Mode::kZeroAlpha), [] {});
  EXPECT_THAT(
      saboteur.victims(),
      IsSupersetOf({"clCreateBuffer", "clEnqueueMarkerWithWaitList",
                    "clEnqueueNDRangeKernel", "clGetCommandQueueInfo",
                    "clGetMemObjectInfo", "clRetainEvent", "clSetKernelArg"}));
  saboteur.ExpectNothingLeftAfterClearing();
}

INSTANTIATE_TEST_SUITE_P(OnEachQueue, FaultsInEveryRoutineTest,
                         ::testing::Bool(),
                         [](const ::testing::TestParamInfo<bool>& test) {
                           return test.param ? "OutOfOrder" : "InOrder";
                         });

TEST(FaultsTest, WhileCompilingAndAllocating) {
  // On every device, this takes scratch and two programs.
  const Draw draw = Small("Tbmv");
  draw.Run();
  Saboteur saboteur;
  saboteur.Sweep(InFirstCallsOnly(), draw, [&] { saboteur.Clear(); });
  EXPECT_THAT(saboteur.victims(),
              IsSupersetOf({"clBuildProgram", "clCreateBuffer",
                            "clCreateKernel", "clCreateProgramWithSource",
                            "clGetKernelWorkGroupInfo", "clRetainContext"}));
  if (internal::DriverOf(Device().info).CanMigrate()) {
    EXPECT_THAT(saboteur.victims(),
                ::testing::Contains("clEnqueueMigrateMemObjects"));
  }
  saboteur.ExpectNothingLeftAfterClearing();
}

TEST(FaultsTest, WhileTakingABinaryForASecondContext) {
  const TestDevice first = AnotherQueue();
  Saboteur saboteur;
  const Draw draw = Small("Copy");
  saboteur.Sweep(InFirstCallsOnly(), draw, [&] {
    saboteur.Clear();
    const ScopedDevice in_first(first);
    draw.Run([&](const PreparedCall& prepared) {
      saboteur.Call(nullptr, prepared);
    });
  });
  EXPECT_THAT(saboteur.victims(),
              IsSupersetOf({"clCreateProgramWithBinary", "clGetProgramInfo"}));
  saboteur.ExpectNothingLeftAfterClearing();
}

TEST(FaultsTest, WhileFillingAndReadingTheDiskCache) {
  InFreshProcess({}, [] {
    const std::filesystem::path folder = std::getenv("CLBLAST_CACHE_DIR");
    const Draw draw = Small("Gemm");
    draw.Run();
    Saboteur saboteur;
    saboteur.Sweep(InFirstCallsOnly(), draw, [&] { saboteur.Clear(); });
    saboteur.Sweep(InFirstCallsOnly(), draw, [&] {
      saboteur.Clear();
      std::filesystem::remove_all(folder);
    });
    EXPECT_THAT(saboteur.victims(), IsSupersetOf({"clCreateProgramWithBinary",
                                                  "clGetProgramInfo"}));
    saboteur.ExpectNothingLeftAfterClearing();
  });
}

// A fact that we failed to learn would be wrong for the rest of the process.
TEST(FaultsTest, WhileMeetingTheDeviceAreErrors) {
  InFreshProcess({}, [] {
    cl_device_id device = Device().device();
    Saboteur saboteur;
    ParameterMap parameters;
    for (Fault fault; !HasFailure(); ++fault.number) {
      const StatusCode status = saboteur.Run(&fault, [&] {
        return RetrieveParameters(device, "Xgemm", kSingle, parameters);
      });
      EXPECT_EQ(static_cast<int>(status),
                saboteur.has_struck() ? fault.error : CL_SUCCESS)
          << fault.number;
      if (!saboteur.has_struck()) break;
    }
    EXPECT_THAT(saboteur.victims(),
                IsSupersetOf({"clGetDeviceInfo", "clRetainDevice"}));
    // NVIDIA's platform is not asked.
    if (Device().info.driver != "nvidia") {
      EXPECT_THAT(saboteur.victims(), ::testing::Contains("clGetPlatformInfo"));
    }
    Small("Copy").Run();
  });
}

// Whatever a driver has said of a program, it may have been short of something.
TEST(FaultsTest, ThatStopEveryVariantAreErrorsUntilTheyEnd) {
  const std::pair<const char*, cl_int> outages[] = {
      {"clBuildProgram", CL_BUILD_PROGRAM_FAILURE},
      {"clCreateKernel", CL_OUT_OF_RESOURCES},
      {"clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE},
      {"clEnqueueNDRangeKernel", CL_MEM_OBJECT_ALLOCATION_FAILURE}};
  Saboteur saboteur;
  for (const auto& [function, error] : outages) {
    const Fault outage = Outage(function, error);
    Small("Copy").Run([&](const PreparedCall& prepared) {
      saboteur.Clear();
      EXPECT_EQ(static_cast<int>(saboteur.Call(&outage, prepared)),
                outage.error);
      for (const Operand& operand : prepared.operands) {
        EXPECT_TRUE(operand.Download() == operand.uploaded);
      }
      const LogCapture log;
      EXPECT_EQ(saboteur.Call(nullptr, prepared), kOk);
      EXPECT_FALSE(log.fell_back()) << log.text();
    });
  }
  saboteur.ExpectNothingLeftAfterClearing();
}

TEST(FaultsTest, ThatStopOneVariantLeaveTheCallToAnother) {
  const PackingGemm packing;
  Fault build = Outage("clBuildProgram", CL_BUILD_PROGRAM_FAILURE);
  Fault launch = Outage("clEnqueueNDRangeKernel", CL_INVALID_WORK_GROUP_SIZE);
  build.persists = launch.persists = false;
  Saboteur saboteur;
  for (const Fault& fault :
       {build, launch,
        Outage("clCreateBuffer", CL_MEM_OBJECT_ALLOCATION_FAILURE)}) {
    const PlainGemm gemm(70, 70, 70);
    saboteur.Clear();
    const LogCapture log;
    EXPECT_EQ(saboteur.Run(&fault, [&] { return gemm.Run(); }), kOk)
        << log.text();
    EXPECT_TRUE(log.fell_back());
    EXPECT_THAT(Download<float>(gemm.c), Each(70));
  }
  saboteur.ExpectNothingLeftAfterClearing();
}

TEST(FaultsTest, WhileTuningOrFillingTheCacheAreErrors) {
  Saboteur saboteur;
  const auto tune = [queue = &Device().queue()] {
    ParameterMap best;
    return TuneXaxpy<float>(queue, 1024, 1e-9, best);
  };
  for (const char* function :
       {"clCreateCommandQueue", "clCreateBuffer", "clCreateProgramWithSource",
        "clEnqueueWriteBuffer", "clEnqueueNDRangeKernel", "clEnqueueReadBuffer",
        "clFinish"}) {
    const Fault outage = Outage(function, CL_OUT_OF_RESOURCES);
    EXPECT_NE(saboteur.Run(&outage, tune), kOk) << function;
  }
  EXPECT_EQ(saboteur.Run(nullptr, tune), kOk) << GetLastErrorMessage();
  for (const char* function :
       {"clCreateContext", "clCreateProgramWithSource"}) {
    const Fault outage = Outage(function, CL_OUT_OF_RESOURCES);
    EXPECT_NE(
        saboteur.Run(&outage, [] { return FillCache(Device().device()); }), kOk)
        << function;
  }
  saboteur.ExpectNothingLeftAfterClearing();
}

TEST(NoDoublesTest, IsWhatEveryRoutineSaysInDoublePrecision) {
  InFreshProcess({}, [] {
    struct : OpenClHooks {
      void OnDeviceInfo(cl_device_info name, void* value) override {
        if (name != CL_DEVICE_EXTENSIONS) return;
        char* extension = std::strstr(static_cast<char*>(value), "cl_khr_fp64");
        if (extension != nullptr) {
          std::memset(extension, ' ', std::strlen("cl_khr_fp64"));
        }
      }
    } no_doubles;
    const PlainGemm gemm(9, 9, 9);
    ASSERT_EQ(WithHooks(no_doubles, [&] { return gemm.Run(); }), kOk);
    EXPECT_THAT(Download<float>(gemm.c), Each(9));

    for (const Precision precision :
         {Precision::kDouble, Precision::kComplexDouble}) {
      for (const CatalogEntry& routine : RoutinesIn(precision)) {
        Draw{routine, precision, Mode::kIntegers, 1e3, 1}.Run(
            [](const PreparedCall& prepared) {
              prepared.Upload();
              EXPECT_EQ(prepared.call.run(&Device().queue(), nullptr),
                        StatusCode::kNoDoublePrecision);
            });
      }
    }
    ParameterMap best;
    EXPECT_EQ(TuneXaxpy<double>(&Device().queue(), 1024, 1, best),
              StatusCode::kNoDoublePrecision);
  });
}

}  // namespace
}  // namespace clblast::testing
