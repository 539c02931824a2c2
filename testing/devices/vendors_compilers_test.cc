// Takes each default GEMM and panel through the compiler of AMD's and of
// Intel's driver, with no GPU. `./bazelw test --config=compilers` installs
// them, and sets ROCM_BITCODE and INTEL_ROOT.

#include <ostream>
#include <regex>
#include <string>
#include <tuple>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "clblast/core/error.h"
#include "gmock/gmock.h"
#include "testing/devices/programs.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

struct Target {
  const char* name;  // As its compiler knows it.
  DeviceInfo device;
  const char* instruction = nullptr;  // For half.
};

void PrintTo(const Target& target, std::ostream* stream) {
  *stream << target.name;
}

// The machine code as text, and what the compiler says about it.
absl::StatusOr<std::string> Compile(const Target& target, const char* source,
                                    const std::string& defines) {
  const std::string options = defines + target.device.build_options;
  if (target.device.vendor == Vendor::kAmd) {
    return Shell(absl::StrCat(
        "clang-22 -x cl -cl-std=CL1.2 --target=amdgcn-amd-amdhsa -mcpu=",
        target.name,
        " --rocm-device-lib-path=\"$ROCM_BITCODE\" -w -O3 -S -o - ", options,
        " ", WriteSource(source)));
  }
  const std::string folder = "'" + TemporaryPath("intel") + "'";
  return Shell(
      absl::StrCat("(rm -rf ", folder, " && mkdir ", folder, " && cd ", folder,
                   " && libraries=\"$INTEL_ROOT/usr/lib/x86_64-linux-gnu\""
                   " && IGC_ShaderDumpEnable=1 IGC_DumpToCurrentDir=1"
                   " \"$libraries/ld-linux-x86-64.so.2\""
                   " --library-path \"$libraries:$libraries/intel-opencl\""
                   " \"$INTEL_ROOT\"/usr/bin/ocloc-* compile -q -device ",
                   target.name, " -file ", WriteSource(source),
                   " -options '-w ", options, "' && cat *.asm *.zeinfo)"));
}

// What the kernels keep in memory in place of registers. Empty if nothing.
std::string Spills(const std::string& code) {
  const std::regex pattern(
      "(private_segment_fixed_size|spill_size|private_size): +[1-9][0-9]*");
  std::smatch found;
  return std::regex_search(code, found, pattern) ? found.str() : "";
}

using Case = std::tuple<Target, DataType>;
class VendorsCompilersTest : public ::testing::TestWithParam<Case> {};

TEST_P(VendorsCompilersTest, KeepEveryDefaultGemmInRegisters) {
  const auto& [target, type] = GetParam();
  if (type.is_double() && !target.device.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  const Programs programs = ProgramsOf(target.device, type, "gemm/");
  ASSERT_GT(programs.size(), 6);
  int with_instruction = 0;
  for (const auto& [name, key] : programs) {
    const auto code = Compile(target, key.source->text, key.Defines());
    ASSERT_TRUE(code.ok()) << code.status();
    EXPECT_EQ(Spills(*code), "") << name;
    with_instruction += target.instruction != nullptr &&
                        absl::StrContains(*code, target.instruction);
  }
  // For each way that the operands can lie.
  EXPECT_EQ(with_instruction,
            type == kHalf && target.instruction != nullptr ? 4 : 0);
}

TEST_P(VendorsCompilersTest, KeepEveryPanelInRegisters) {
  const auto& [target, type] = GetParam();
  if (type == kHalf || (type.is_double() && !target.device.has_double)) {
    GTEST_SKIP() << "no factorisations in this type";
  }
  const Programs programs = ProgramsOf(target.device, type, "panel/");
  ASSERT_GT(programs.size(), 6);
  for (const auto& [name, key] : programs) {
    const auto code = Compile(target, key.source->text, key.Defines());
    ASSERT_TRUE(code.ok()) << code.status();
    EXPECT_EQ(Spills(*code), "") << name;
  }
}

std::vector<Target> Targets() {
  return {{"gfx1030", Amd("gfx1030")},
          {"gfx1100", Amd("gfx1100"), "v_wmma_f32_16x16x16_f16"},
          {"gfx1201", Amd("gfx1201"), "v_wmma_f32_16x16x16_f16"},
          {"gfx90a", Amd("gfx90a"), "v_mfma_f32_16x16x16f16"},
          {"gfx942", Amd("gfx942"), "v_mfma_f32_16x16x16_f16"},
          {"tgllp", Intel(12, 0, false)},
          {"dg2", Intel(12, 55, true), "dpas.8x8 (8|"},
          {"mtl-h", Intel(12, 71, false)},
          {"pvc", Intel(12, 60, true), "dpas.8x8 (16|"},
          {"bmg", Intel(20, 1, true), "dpas.8x8 (16|"},
          {"ptl-h", Intel(30, 0, true), "dpas.8x8 (16|"}};
}

INSTANTIATE_TEST_SUITE_P(All, VendorsCompilersTest,
                         ::testing::Combine(::testing::ValuesIn(Targets()),
                                            ::testing::ValuesIn(kBlasTypes)),
                         [](const ::testing::TestParamInfo<Case>& test) {
                           return absl::StrReplaceAll(
                               absl::StrCat(std::get<0>(test.param).name, "_",
                                            std::get<1>(test.param)->name),
                               {{" ", "_"}, {"-", "_"}});
                         });

class VendorsCompilersMatmulTest : public ::testing::TestWithParam<Target> {};

TEST_P(VendorsCompilersMatmulTest, KeepItInRegisters) {
  const Target& target = GetParam();
  int with_instruction = 0, with_integers = 0;
  for (const auto& [name, key] : MatmulProgramsOf(target.device)) {
    const auto code = Compile(target, key.source->text, key.Defines());
    ASSERT_TRUE(code.ok()) << code.status();
    EXPECT_EQ(Spills(*code), "") << name;
    with_instruction += std::regex_search(
        *code,
        std::regex("(wmma|mfma)_f32_16x16x16_?bf16|dpas\\.8x8 [^\n]*:bf"));
    with_integers +=
        absl::StrContains(name, "matrix_core") &&
        std::regex_search(*code, std::regex("(wmma|mfma)_i32_|v_dot4|dp4a|"
                                            "dpas\\.8x8 [^\n]*:b "));
  }
  // The main tile, and two that decode.
  EXPECT_EQ(with_instruction, target.instruction != nullptr ? 3 : 0);
  // Dot products have two tiles.
  EXPECT_EQ(with_integers, target.instruction != nullptr ? 1 : 2);
}

INSTANTIATE_TEST_SUITE_P(
    All, VendorsCompilersMatmulTest, ::testing::ValuesIn(Targets()),
    [](const auto& test) {
      return absl::StrReplaceAll(test.param.name, {{"-", "_"}});
    });

TEST(VendorsCompilersReportTest, TheSpillsOfATileThatIsTooLarge) {
  for (const Target& target :
       {Target{"gfx1100", Amd("gfx1100")}, Target{"bmg", Intel(20, 1, true)}}) {
    // NVIDIA's tile for complex numbers, but in doubles.
    ProgramKey key =
        ProgramsOf(Nvidia(86), kComplexSingle, "gemm/portable/tiled")
            .begin()
            ->second;
    key.types = kComplexDouble;
    const auto code = Compile(target, key.source->text, key.Defines());
    ASSERT_TRUE(code.ok()) << code.status();
    EXPECT_NE(Spills(*code), "") << target.name;
  }
}

}  // namespace
}  // namespace clblast::internal
