// Compiles every portable program with clang, as strict OpenCL C, for the kinds
// of device that the other tests cannot run on.

#include <cstdlib>
#include <fstream>
#include <map>
#include <ostream>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "clblast/database/rules.h"
#include "clblast/routines/every_kernel.h"
#include "gmock/gmock.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

using ::testing::HasSubstr;

struct Target {
  const char* name;
  const char* flags;
  std::vector<DeviceInfo> devices;  // Whose programs it gets.
};

void PrintTo(const Target& target, std::ostream* stream) {
  *stream << target.name;
}

// Down to machine code, which also holds a kernel to the local memory.
Target Amd() {
  return {"Amd",
          "--target=amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -O1",
          {Radeon()}};
}

Target Spir32() {
  return {"Spir32", "--target=spir -emit-llvm -O0", {Phone()}};
}

Target Spir64() {
  return {"Spir64",
          "--target=spir64 -emit-llvm -O0",
          {Radeon(), Nvidia(86), Cpu(16), Cpu(64)}};
}

// POCL 5 and later give a pointer the generic address space of OpenCL C 2.0
// unasked, while an array parameter stays private.
Target GenericPointers() {
  return {"GenericPointers",
          "--target=spir64 -cl-std=CL2.0 -emit-llvm -O0",
          {Radeon(), Cpu(32)}};
}

// What clang says against the source: nothing if all is well. The only
// extension that it offers is the one that the precision needs.
std::string Complaints(const Target& target, DataType type,
                       const std::string& defines, const std::string& source) {
  const std::string stem = ::testing::TempDir() + "program";
  std::ofstream(stem + ".cl") << source << "\n";
  // Only clang's slower header has vload_half without cl_khr_fp16.
  const char* header =
      type == kHalf ? "-cl-no-stdinc -Xclang -finclude-default-header " : "";
  const std::string command = absl::StrCat(
      "clang -c -x cl -cl-std=CL1.2 -pedantic -Wall -Werror -Wno-unused "
      "-Wno-constant-logical-operand -Wno-pass-failed ",
      header, "-Xclang -cl-ext=-all,+cl_khr_byte_addressable_store",
      type.is_double() ? ",+cl_khr_fp64 " : " ", target.flags, " ", defines,
      " -o /dev/null '", stem, ".cl' > '", stem, ".log' 2>&1");
  // NOLINTNEXTLINE(bugprone-command-processor): every word is the test's own.
  if (std::system(command.c_str()) == 0) return "";
  std::ostringstream log;
  log << command << "\n" << std::ifstream(stem + ".log").rdbuf();
  return log.str();
}

// By their names and macros.
std::map<std::string, ProgramKey> PortablePrograms(const Target& target,
                                                   DataType type) {
  std::map<std::string, ProgramKey> programs;
  for (const DeviceInfo& device : target.devices) {
    // NVIDIA's fastest are its own. What it falls back on must not be.
    const FallbackLevel level = device.vendor == Vendor::kNvidia
                                    ? FallbackLevel::kPortable
                                    : FallbackLevel::kFastest;
    const Parameters parameters =
        ParametersByRule(device, type, level, /*strict_math=*/false);
    Plan plan(device.ScratchLimit());
    PlanEveryKernel({device, parameters, plan}, type);
    for (const Launch& launch : plan.launches()) {
      const ProgramKey& key = launch.program();
      programs.emplace(absl::StrCat(key.source->name, " ", key.Defines()), key);
    }
  }
  return programs;
}

using Case = std::tuple<Target, DataType>;
class OtherCompilersTest : public ::testing::TestWithParam<Case> {};

TEST_P(OtherCompilersTest, AcceptEveryPortableProgram) {
  const auto& [target, type] = GetParam();
  const auto programs = PortablePrograms(target, type);
  ASSERT_GT(programs.size(), 10);
  for (const auto& [name, key] : programs) {
    EXPECT_FALSE(NvidiaDriver().NeedsEdit(*key.source)) << name;
    const std::string complaints =
        Complaints(target, type, key.Defines(), key.source->text);
    EXPECT_TRUE(complaints.empty()) << name << "\n" << complaints;
  }
}

INSTANTIATE_TEST_SUITE_P(
    All, OtherCompilersTest,
    ::testing::Combine(::testing::Values(Amd(), Spir32(), Spir64(),
                                         GenericPointers()),
                       ::testing::ValuesIn(kDataTypes)),
    [](const ::testing::TestParamInfo<Case>& test) {
      return absl::StrCat(
          std::get<0>(test.param).name, "_",
          absl::StrReplaceAll(std::get<1>(test.param)->name, {{" ", "_"}}));
    });

TEST(OtherCompilersAreStrictTest, AboutWhatIsNotPortable) {
  const auto complaints = [](const Target& target, const char* body) {
    return Complaints(
        target, kSingle, "",
        absl::StrCat("kernel void K(global float* x) {", body, "}"));
  };
  EXPECT_EQ(complaints(Spir32(), "*x = 1;"), "");
  EXPECT_THAT(complaints(Spir32(), "double y = 1; *x = y;"), HasSubstr("fp64"));
  EXPECT_THAT(complaints(Spir32(), "float* generic_pointer = x;"),
              HasSubstr("address space"));
  EXPECT_THAT(complaints(Amd(), R"(__asm__ volatile("bar.sync 0;");)"),
              HasSubstr("invalid instruction"));
  EXPECT_THAT(
      complaints(Amd(), "local volatile float y[20000]; *x = y[(int)*x];"),
      HasSubstr("local memory"));
}

}  // namespace
}  // namespace clblast::internal
