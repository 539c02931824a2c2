// Compiles every portable program with clang, as strict OpenCL C, for the kinds
// of device that the other tests cannot run on.

#include <ostream>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "testing/devices/programs.h"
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
Target Gfx1030() {
  return {"Amd",
          "--target=amdgcn-amd-amdhsa -mcpu=gfx1030 -nogpulib -O1",
          {Radeon()}};
}

Target Spir32() {
  return {"Spir32",
          "--target=spir -emit-llvm -O0",
          {Phone(), Mobile(Vendor::kArm)}};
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
                       const std::string& defines, const char* source) {
  // Only clang's slower header has vload_half without cl_khr_fp16.
  const char* header =
      type == kHalf ? "-cl-no-stdinc -Xclang -finclude-default-header " : "";
  const std::string command = absl::StrCat(
      "clang -c -x cl -cl-std=CL1.2 -pedantic -Wall -Werror -Wno-unused "
      "-Wno-constant-logical-operand -Wno-pass-failed ",
      header, "-Xclang -cl-ext=-all,+cl_khr_byte_addressable_store",
      type.is_double() ? ",+cl_khr_fp64 " : " ", target.flags, " ", defines,
      " -o /dev/null ", WriteSource(source));
  return std::string(Shell(command).status().message());
}

Programs PortablePrograms(const Target& target, DataType type) {
  Programs programs;
  for (const DeviceInfo& device : target.devices) {
    // NVIDIA's fastest are its own. What it falls back on must not be.
    const FallbackLevel level = device.vendor == Vendor::kNvidia
                                    ? FallbackLevel::kPortable
                                    : FallbackLevel::kFastest;
    programs.merge(ProgramsOf(device, type, "", level));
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

std::string NameOfCase(const ::testing::TestParamInfo<Case>& test) {
  const auto& [target, type] = test.param;
  return absl::StrCat(target.name, "_",
                      absl::StrReplaceAll(type->name, {{" ", "_"}}));
}

// Each target and each type.
INSTANTIATE_TEST_SUITE_P(
    Common, OtherCompilersTest,
    ::testing::Values(Case{Gfx1030(), kSingle}, Case{Spir32(), kHalf},
                      Case{Spir32(), kComplexSingle}, Case{Spir64(), kDouble},
                      Case{GenericPointers(), kComplexDouble}),
    NameOfCase);
INSTANTIATE_TEST_SUITE_P(
    Exhaustive, OtherCompilersTest,
    ::testing::Combine(::testing::Values(Gfx1030(), Spir32(), Spir64(),
                                         GenericPointers()),
                       ::testing::ValuesIn(kBlasTypes)),
    NameOfCase);

TEST(OtherCompilersAcceptTest, MatmulsProgramsWithGenericPointers) {
  for (const DeviceInfo& device : {Phone(), Cpu(32)}) {
    const Programs programs = MatmulProgramsOf(device);
    ASSERT_GT(programs.size(), 15);
    for (const auto& [name, key] : programs) {
      EXPECT_EQ(
          Complaints(GenericPointers(), kHalf, key.Defines(), key.source->text),
          "")
          << name;
    }
  }
}

TEST(OtherCompilersAcceptTest, TheStandInsWithGenericPointers) {
  for (const DeviceInfo& device :
       {Nvidia(75), Amd("gfx1100"), Amd("gfx1201"), Amd("gfx942"),
        Intel(12, 55, true), Intel(20, 1, true)}) {
    const auto [name, key] =
        *ProgramsOf(device, kHalf, "gemm/matrix_core").begin();
    EXPECT_EQ(Complaints(GenericPointers(), kHalf,
                         key.Defines() + " -DSTAND_IN", key.source->text),
              "")
        << name;
  }
}

TEST(OtherCompilersAreStrictTest, AboutWhatIsNotPortable) {
  const auto complaints = [](const Target& target, const char* body) {
    return Complaints(
        target, kSingle, "",
        absl::StrCat("kernel void K(global float* x) {", body, "}").c_str());
  };
  EXPECT_EQ(complaints(Spir32(), "*x = 1;"), "");
  EXPECT_THAT(complaints(Spir32(), "double y = 1; *x = y;"), HasSubstr("fp64"));
  EXPECT_THAT(complaints(Spir32(), "float* generic_pointer = x;"),
              HasSubstr("address space"));
  EXPECT_THAT(complaints(Gfx1030(), R"(__asm__ volatile("bar.sync 0;");)"),
              HasSubstr("invalid instruction"));
  EXPECT_THAT(
      complaints(Gfx1030(), "local volatile float y[20000]; *x = y[(int)*x];"),
      HasSubstr("local memory"));
}

}  // namespace
}  // namespace clblast::internal
