// Takes each program that is for NVIDIA's matrix instructions through clang to
// PTX, and through NVIDIA's assembler to machine code. It needs no GPU.
// `./bazelw test --config=ptxas` installs the tools, and sets PTXAS.

#include <fstream>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "gmock/gmock.h"
#include "testing/devices/programs.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

using ::testing::HasSubstr;

// The PTX that was assembled, and what the assembler has said of it.
absl::StatusOr<std::string> Assemble(const DeviceInfo& device,
                                     const ProgramSource& source,
                                     const std::string& defines,
                                     const char* level = "-O1") {
  const std::string stem = TemporaryPath("program");
  // NVIDIA's driver has this function, and libclc does not.
  const std::string text =
      absl::StrCat("#define get_work_dim() 1\n", source.text);
  const std::string path = WriteSource(text.c_str());
  // The driver's pointers are generic, as they are in OpenCL C 2.0.
  CLBLAST_RETURN_IF_ERROR(
      Shell(absl::StrCat("clang-15 -x cl -cl-std=CL2.0 -target "
                         "nvptx64-nvidia-nvcl -fsyntax-only -w ",
                         defines, " ", path))
          .status());
  CLBLAST_RETURN_IF_ERROR(
      Shell(
          absl::StrCat("clang-15 -x cl -cl-std=CL1.2 ", level,
                       " -target "
                       "nvptx64-nvidia-nvcl -march=sm_80 -Wno-linker-warnings "
                       "-cl-no-stdinc -Xclang -finclude-default-header -Xclang "
                       "-mlink-builtin-bitcode "
                       "-Xclang /usr/lib/clc/nvptx64--nvidiacl.bc -S ",
                       defines, " ", path, " -o '", stem, ".ptx'"))
          .status());
  // This clang knows no later target, and passes inline PTX on unread.
  std::string ptx = Read(stem + ".ptx");
  const std::size_t version = ptx.find(".version ");
  ptx.replace(version, ptx.find('\n', version) - version, ".version 8.5");
  ptx = absl::StrReplaceAll(
      ptx, {{".target sm_80", ".target " + device.architecture}});
  std::string architecture = device.architecture;
  if (NvidiaDriver().NeedsEdit(source)) {
    CLBLAST_ASSIGN_OR_RETURN(edited, NvidiaDriver().Edit(ptx));
    ptx = edited;
    architecture += "a";
  } else if (architecture == "sm_90" &&
             absl::StrContains(source.name, "mma_f16")) {
    // The driver grants its tiles more than 48 KiB, and ptxas only for this
    // target.
    architecture += "a";
  }
  std::ofstream(stem + ".ptx") << ptx;
  CLBLAST_ASSIGN_OR_RETURN(
      report,
      Shell(absl::StrCat("\"$PTXAS\" -v ", level, " -arch=", architecture, " '",
                         stem, ".ptx' -o '", stem, ".cubin'")));
  return ptx + report;
}

struct Case {
  const char* name;
  int capability;
  DataType type;
  const char* instruction;  // That one of the programs must have.
};

void PrintTo(const Case& one, std::ostream* stream) { *stream << one.name; }

class NvidiaAssemblerTest : public ::testing::TestWithParam<Case> {};

TEST_P(NvidiaAssemblerTest, AcceptsEveryProgramWithInlinePtx) {
  const DeviceInfo device = Nvidia(GetParam().capability);
  const DataType type = GetParam().type;
  bool has_instruction = false;
  for (const auto& [name, key] : ProgramsOf(device, type)) {
    // An operand's two layouts differ, but not the four pairs of them.
    if (!absl::StrContains(key.source->text, "__asm__") ||
        absl::StrContains(name, "A_ALONG_K=1") !=
            absl::StrContains(name, "B_ALONG_K=1")) {
      continue;
    }
    const absl::StatusOr<std::string> ptx =
        Assemble(device, *key.source, key.Defines());
    ASSERT_TRUE(ptx.ok()) << name << "\n" << ptx.status();
    EXPECT_FALSE(absl::StrContains(*ptx, "//@")) << name;
    has_instruction |= absl::StrContains(*ptx, GetParam().instruction);
  }
  EXPECT_TRUE(has_instruction);
}

constexpr Case kCases[] = {
    {"HopperHalf", 90, kHalf, "m64n256k16.f32.f16.f16"},
    {"HopperSingle", 90, kSingle, "m64n128k16.f32.bf16.bf16"},
    {"HopperDouble", 90, kDouble, "m16n8k4.row.col.f64"},
    {"HopperComplexSingle", 90, kComplexSingle, "m64n64k16.f32.bf16.bf16"},
    {"HopperComplexDouble", 90, kComplexDouble, "m16n8k8.row.col.f64"},
    {"AmpereHalf", 86, kHalf, "m16n8k16.row.col.f32.f16"},
    {"AmpereSingle", 80, kSingle, "m16n8k16.row.col.f32.bf16"},
    {"TuringHalf", 75, kHalf, "m16n8k8.row.col.f32.f16"}};

INSTANTIATE_TEST_SUITE_P(All, NvidiaAssemblerTest, ::testing::ValuesIn(kCases),
                         [](const auto& test) { return test.param.name; });

TEST(NvidiaAssemblerAcceptsTest, MatmulsPrograms) {
  const DeviceInfo device = Nvidia(90);
  std::string all;
  for (const auto& [name, key] : MatmulProgramsOf(device)) {
    if (!absl::StrContains(key.source->text, "__asm__")) continue;
    const absl::StatusOr<std::string> ptx =
        Assemble(device, *key.source, key.Defines());
    ASSERT_TRUE(ptx.ok()) << name << "\n" << ptx.status();
    all += *ptx;
  }
  for (const char* instruction :
       {"m64n256k16.f32.bf16.bf16", "m64n128k32.f32.e4m3.e4m3",
        "m64n256k32.s32.s8.s8", "m16n8k32.row.col.s32.s8",
        "m16n8k16.row.col.f32.bf16", "m64n32k16.f32.bf16.bf16"}) {
    EXPECT_TRUE(absl::StrContains(all, instruction)) << instruction;
  }
}

TEST(NvidiaAssemblerAcceptsTest, TuringsProgramForInt8) {
  const DeviceInfo device = Nvidia(75);
  int count = 0;
  for (const auto& [name, key] : MatmulProgramsOf(device, "gemm/matrix_core")) {
    const absl::StatusOr<std::string> ptx =
        Assemble(device, *key.source, key.Defines());
    ASSERT_TRUE(ptx.ok()) << name << "\n" << ptx.status();
    count += absl::StrContains(*ptx, "m8n8k16.row.col.s32.s8");
  }
  EXPECT_EQ(count, 1);
}

// Hopper's are watched by the benchmarks.
TEST(NvidiaAssemblerFindsRoomTest, ForTheKernelsOfTuringAndTheA100) {
  for (const auto& [device, type] :
       {std::pair(Nvidia(75), kHalf), {Nvidia(80), kSingle}}) {
    const Programs programs = ProgramsOf(device, type, "gemm/matrix_core");
    EXPECT_EQ(programs.size(), type == kHalf ? 20 : 4);
    for (const auto& [name, key] : programs) {
      const auto report = Assemble(device, *key.source, key.Defines(), "-O3");
      ASSERT_TRUE(report.ok()) << report.status();
      EXPECT_TRUE(absl::StrContains(*report, " 0 bytes stack frame")) << name;
    }
  }
}

TEST(NvidiaAssemblerFindsRoomTest, ForThePanelsThatAreInRegisters) {
  const DeviceInfo device = Nvidia(90);
  for (const auto& [name, key] : ProgramsOf(device, kSingle, "panel/")) {
    if (!absl::StrContains(name, "_registers")) continue;
    const auto report = Assemble(device, *key.source, key.Defines(), "-O3");
    ASSERT_TRUE(report.ok()) << report.status();
    EXPECT_TRUE(absl::StrContains(*report, " 0 bytes stack frame")) << name;
  }
}

TEST(NvidiaAssemblerIsStrictTest, AboutInstructionsBehindTheMark) {
  const auto status = [](const char* instruction) {
    const std::string text = absl::StrCat(
        "kernel void K(void) { __asm__ volatile(\"//@", instruction, "\"); }");
    return Assemble(Nvidia(90), {{"test", text.c_str()}, {}}, "").status();
  };
  EXPECT_EQ(status("wgmma.fence.sync.aligned;"), absl::OkStatus());
  EXPECT_THAT(std::string(status("wgmma.fence.sink.aligned;").message()),
              HasSubstr(".sink"));
}

}  // namespace

}  // namespace clblast::internal
