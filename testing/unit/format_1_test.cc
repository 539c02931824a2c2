// The files in format_1/ were written by the release that introduced the
// format. Beside each is what that release launched with it, as lines of
//
//   type routine m n k batch transposes | kernel:groups:group size:macros ...

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "clblast/database/database.h"
#include "clblast/database/tuning_files.h"
#include "clblast/routines/routines.h"
#include "gmock/gmock.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

constexpr char kFolder[] = "testing/unit/format_1";

// Plans the call at the start of a line.
absl::Status PlanLine(const DeviceInfo& device, const Database& database,
                      const std::string& line, Plan& plan) {
  char letter = 0, a_letter = 0, b_letter = 0;
  std::string routine;
  size_t m = 0, n = 0, k = 0, batch = 0;
  std::istringstream(line) >> letter >> routine >> m >> n >> k >> batch >>
      a_letter >> b_letter;
  const DataType type(std::string("SDCZH").find(letter));
  static char identities[3];
  const auto buffer = [&](int which) {
    return BufferArgument{reinterpret_cast<cl_mem>(identities + which),
                          size_t{1} << 50, nullptr, type};
  };
  const BufferArgument a = buffer(0), b = buffer(1), c = buffer(2);
  const Transpose a_op = a_letter == 'N' ? Transpose::kNo : Transpose::kYes;
  const Transpose b_op = b_letter == 'N' ? Transpose::kNo : Transpose::kYes;
  const Layout layout = Layout::kColMajor;
  const Triangle lower = Triangle::kLower;
  const auto ladder = database.Find(type);
  const Planner p = {device, ladder->front(), plan};
  if (routine == "axpy") return PlanAxpy(p, m, 2.0, {a, 0, 1}, {b, 0, 1});
  if (routine == "dot") return PlanDot(p, m, {c}, {a, 0, 1}, {b, 0, 1});
  if (routine == "ger") {
    return PlanGer(p, layout, m, n, 2.0, {a, 0, 1}, {b, 0, 1}, {c, 0, m});
  }
  if (routine == "gemv") {
    return PlanGemv(p, layout, a_op, m, n, 1.0, {a, 0, m}, {b, 0, 1}, 0.0,
                    {c, 0, 1});
  }
  if (routine == "gbmv") {
    return PlanGbmv(p, layout, a_op, m, n, k, k, 1.0, {a, 0, m}, {b, 0, 1}, 0.0,
                    {c, 0, 1});
  }
  if (routine == "symv") {
    return PlanHemv(p, layout, lower, m, 1.0, {a, 0, m}, {b, 0, 1}, 0.0,
                    {c, 0, 1});
  }
  if (routine == "trmv") {
    return PlanTrmv(p, layout, lower, a_op, Diagonal::kNonUnit, m, {a, 0, m},
                    {b, 0, 1});
  }
  if (routine == "trsv") {
    return PlanTrsv(p, layout, lower, a_op, Diagonal::kNonUnit, m, {a, 0, m},
                    {b, 0, 1});
  }
  if (routine == "trsm") {
    return PlanTrsm(p, layout, Side::kLeft, lower, a_op, Diagonal::kNonUnit, m,
                    n, 1.0, {a, 0, m}, {b, 0, m});
  }
  if (routine == "omatcopy") {
    return PlanOmatcopy(p, layout, a_op, m, n, 1.0, {a, 0, m}, {b, 0, m + n});
  }
  if (routine == "convgemm") {
    return PlanConvgemm(
        p, {KernelMode::kConvolution, k, m, 1, 1, 1, 0, 0, 1, 1, 1, 1}, n,
        batch, {a}, {b}, {c});
  }
  return PlanGemmStridedBatched(p, layout, a_op, b_op, m, n, k, 1.0,
                                {a, 0, a_letter == 'N' ? m : k, m * k},
                                {b, 0, b_letter == 'N' ? k : n, k * n}, 0.0,
                                {c, 0, m, m * n}, batch);
}

// The kernels, with their work-groups and macros. How many work-groups there
// are, and whether k is split among them, is no parameter's doing. Nor is the
// last macro of the CPU's GEMM and Trsm, or of the GPU's Trsv.
std::vector<std::string> Comparable(const std::string& launches) {
  std::vector<std::string> all;
  for (absl::string_view launch :
       absl::StrSplit(launches, ' ', absl::SkipEmpty())) {
    std::vector<std::string> parts = absl::StrSplit(launch, ':');
    if (parts[0] == "SumSlices" || parts[0] == "ReduceSplitK") continue;
    if (parts[0] == "GemmCpu" || parts[0] == "SolveSegments") parts.pop_back();
    if (parts[0] == "SolveMatrixSerially") parts.resize(6);
    // That release had no ALIGNMENT, and always read aligned operands.
    if (parts[0] == "GemmMma") parts.resize(12, "16");
    parts.erase(parts.begin() + 1);
    all.push_back(absl::StrJoin(parts, ":"));
  }
  return all;
}

std::string LaunchesOf(const Plan& plan) {
  std::string text;
  for (const Launch& launch : plan.launches()) {
    absl::StrAppend(&text, " ", launch.kernel(), ":", launch.grid().groups, ":",
                    launch.grid().group_size);
    const ProgramKey& key = launch.program();
    for (int i = 0; i < kMaxMacros && key.source->macros[i] != nullptr; ++i) {
      absl::StrAppend(&text, ":", key.values[i]);
    }
  }
  return text;
}

TEST(Format1Test, FilesGiveTheKernelsThatTheyGave) {
  for (const DeviceInfo& device : {Radeon(), Nvidia(90), Cpu(32)}) {
    std::vector<std::string> other_devices;
    const std::vector<Entry> entries =
        ReadTuningFiles(kFolder, device.name, other_devices);
    ASSERT_GT(entries.size(), 16);
    Database database(device, /*strict_math=*/false);
    for (const Entry& entry : entries) {
      ASSERT_EQ(database.Apply(entry), absl::OkStatus()) << entry.kernel;
      const Setting kept = database.Retrieve(entry.kernel, entry.type)->setting;
      ParameterMap values(kept.begin(), kept.end());
      EXPECT_EQ(values[kGivesWayField], 0);
      values.erase(kGivesWayField);
      EXPECT_EQ(values, entry.values);
    }
    std::ifstream lines(std::filesystem::path(kFolder) /
                        (device.name + ".txt"));
    int count = 0;
    for (std::string line; std::getline(lines, line); ++count) {
      Plan plan(device.ScratchLimit());
      ASSERT_EQ(PlanLine(device, database, line, plan), absl::OkStatus());
      EXPECT_EQ(Comparable(LaunchesOf(plan)),
                Comparable(line.substr(line.find('|') + 1)))
          << device.name << ": " << line.substr(0, line.find('|'));
    }
    EXPECT_GT(count, 30);
  }
}

}  // namespace

}  // namespace clblast::internal
