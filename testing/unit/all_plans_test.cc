// Facts about the plans of every routine, on made-up devices.

#include <fstream>
#include <functional>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <unordered_set>

#include "absl/hash/hash.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clblast/database/kernel_names.h"
#include "clblast/database/rules.h"
#include "clblast/routines/every_kernel.h"
#include "clblast/routines/routines.h"
#include "clblast/tuning/routine_kernels.h"
#include "gmock/gmock.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

// Stands for any argument of any routine.
struct Sample {
  size_t size;
  Layout layout;
  Transpose op;
  double alpha;
  DataType type;

  BufferArgument buffer() const {
    return {nullptr, size_t{1} << 55, nullptr, type};
  }

  // NOLINTBEGIN(google-explicit-constructor)
  operator size_t() const { return size; }
  operator Layout() const { return layout; }
  operator Transpose() const { return op; }
  operator Triangle() const { return Triangle::kLower; }
  operator Diagonal() const { return Diagonal::kUnit; }
  operator Side() const { return Side::kLeft; }
  operator Scalar() const { return alpha; }
  // Aligned in one layout only.
  operator MatrixArgument() const {
    return {buffer(), 0, 2 * size + (layout == Layout::kColMajor ? 8 : 9)};
  }
  operator VectorArgument() const { return {buffer(), 0, 1}; }
  operator ArrayArgument() const { return {buffer(), 0}; }
  // NOLINTEND(google-explicit-constructor)
};

using AnyRoutine = std::function<absl::Status(const Planner&, const Sample&)>;

template <typename... Arguments>
AnyRoutine Any(absl::Status (*plan)(const Planner&, Arguments...)) {
  return [plan](const Planner& planner, const Sample& sample) {
    return plan(planner, sample.operator std::decay_t<Arguments>()...);
  };
}

ConvolutionArgument Image(size_t channels, size_t side) {
  return {KernelMode::kConvolution, channels, side, 1, 1, 1, 0, 0, 1, 1, 1, 1};
}

// The routines by their names. Twins share a Plan function.
std::map<std::string, AnyRoutine> Routines() {
  static constexpr size_t kOffsets[] = {0, 0};
  static constexpr ScalarArray kTwos = {
      "", [](const void*, size_t) { return Scalar(2); }};
  std::map<std::string, AnyRoutine> all = {
      {"Rotg", Any(PlanRotg)},   {"Rotmg", Any(PlanRotmg)},
      {"Rot", Any(PlanRot)},     {"Rotm", Any(PlanRotm)},
      {"Swap", Any(PlanSwap)},   {"Scal", Any(PlanScal)},
      {"Copy", Any(PlanCopy)},   {"Axpy", Any(PlanAxpy)},
      {"Had", Any(PlanHad)},     {"Dot", Any(PlanDot)},
      {"Dotu", Any(PlanDot)},    {"Dotc", Any(PlanDotc)},
      {"Nrm2", Any(PlanNrm2)},   {"Asum", Any(PlanAsum)},
      {"Sum", Any(PlanSum)},     {"Amax", Any(PlanAmax)},
      {"Amin", Any(PlanAmin)},   {"Max", Any(PlanMax)},
      {"Min", Any(PlanMin)},     {"Gemv", Any(PlanGemv)},
      {"Gbmv", Any(PlanGbmv)},   {"Hemv", Any(PlanHemv)},
      {"Hbmv", Any(PlanHbmv)},   {"Hpmv", Any(PlanHpmv)},
      {"Symv", Any(PlanHemv)},   {"Sbmv", Any(PlanHbmv)},
      {"Spmv", Any(PlanHpmv)},   {"Trmv", Any(PlanTrmv)},
      {"Tbmv", Any(PlanTbmv)},   {"Tpmv", Any(PlanTpmv)},
      {"Trsv", Any(PlanTrsv)},   {"Tbsv", Any(PlanTbsv)},
      {"Tpsv", Any(PlanTpsv)},   {"Ger", Any(PlanGer)},
      {"Geru", Any(PlanGer)},    {"Gerc", Any(PlanGerc)},
      {"Her", Any(PlanHer)},     {"Hpr", Any(PlanHpr)},
      {"Her2", Any(PlanHer2)},   {"Hpr2", Any(PlanHpr2)},
      {"Syr", Any(PlanHer)},     {"Spr", Any(PlanHpr)},
      {"Syr2", Any(PlanHer2)},   {"Spr2", Any(PlanHpr2)},
      {"Gemm", Any(PlanGemm)},   {"Symm", Any(PlanSymm)},
      {"Hemm", Any(PlanHemm)},   {"Syrk", Any(PlanSyrk)},
      {"Herk", Any(PlanHerk)},   {"Syr2k", Any(PlanSyr2k)},
      {"Her2k", Any(PlanHer2k)}, {"Trmm", Any(PlanTrmm)},
      {"Trsm", Any(PlanTrsm)},   {"Omatcopy", Any(PlanOmatcopy)}};
  // Also with one column, which is a matrix times a vector.
  all["Gemm"] = [square = all["Gemm"]](const Planner& p, const Sample& s) {
    absl::Status status = square(p, s);
    status.Update(PlanGemm(p, s, s, s, s, 1, s, s, s, s, s, s));
    return status;
  };
  all["Trsm"] = [square = all["Trsm"]](const Planner& p, const Sample& s) {
    absl::Status status = square(p, s);
    status.Update(PlanTrsm(p, s, s, s, s, s, s, 1, s, s, s));
    return status;
  };
  all["AxpyBatched"] = [](const Planner& p, const Sample& s) {
    return PlanAxpyBatched(p, s, kTwos, {s.buffer(), kOffsets, 1},
                           {s.buffer(), kOffsets, 1}, 2);
  };
  // These two are also deep or shallow, which the square samples are not.
  all["GemmBatched"] = [](const Planner& p, const Sample& s) {
    const BatchedArgument x = {s.buffer(), kOffsets, 1 << 20};
    return PlanGemmBatched(p, s, s, s, s, s, s.alpha == 0 ? 32 : s.size, kTwos,
                           x, x, kTwos, x, 2);
  };
  all["GemmStridedBatched"] = [](const Planner& p, const Sample& s) {
    const StridedMatrixArgument x = {s.buffer(), 0, 1 << 20, 9};
    return PlanGemmStridedBatched(p, s, Transpose::kNo, s, s, s,
                                  s.size < 300 ? 1 << 16 : s.size, s, x, x, s,
                                  x, 2);
  };
  all["Im2col"] = [](const Planner& p, const Sample& s) {
    return PlanIm2col(p, Image(s, s), s, s);
  };
  all["Col2im"] = [](const Planner& p, const Sample& s) {
    return PlanCol2im(p, Image(s, s), s, s);
  };
  all["Convgemm"] = [](const Planner& p, const Sample& s) {
    return PlanConvgemm(p, Image(s, s), s, 2, s, s, s);
  };
  return all;
}

void ForEachLaunch(const AnyRoutine& routine, const DeviceInfo& device,
                   const Parameters& parameters, DataType type,
                   const std::function<void(const Launch&)>& visit) {
  for (const size_t size : {1, 40, 257, 400, 2048, 2051}) {
    for (const Layout layout : {Layout::kColMajor, Layout::kRowMajor}) {
      for (const auto& [op, alpha] : {std::pair(Transpose::kNo, 2.0),
                                      {Transpose::kYes, 2.0},
                                      {Transpose::kNo, 0.0}}) {
        Plan plan(device.ScratchLimit());
        ASSERT_EQ(routine({device, parameters, plan},
                          {size, layout, op, alpha, type}),
                  absl::OkStatus());
        for (const Launch& launch : plan.launches()) visit(launch);
      }
    }
  }
}

// The defaults, but with a shape of its own for each kernel name.
Parameters Distinct(const DeviceInfo& device, DataType type) {
  Parameters parameters =
      ParametersByRule(device, type, FallbackLevel::kFastest, false);
  parameters.edge_copy.item_n = parameters.edge_transpose.item_side = 1;
  const KernelName& convolution = *FindKernelName("Xconvgemm");
  Setting setting = convolution.Get(parameters);
  for (auto& [name, value] : setting) {
    if (name == "VWMD") value = 1;
  }
  convolution.Set(setting, {device, type}, parameters);
  return parameters;
}

bool Exists(const std::string& routine, DataType type) {
  if (routine.rfind("Rot", 0) == 0) {
    return type == kSingle || type == kDouble;
  }
  if (routine == "Convgemm") return !type.is_complex();
  return type != kHalf || (routine != "Trsm" && routine.substr(2) != "sv");
}

TEST(AllPlansTest, FillCacheKnowsEveryProgram) {
  for (const DeviceInfo& device : AllDevices()) {
    for (DataType type : kBlasTypes) {
      const Parameters parameters = Distinct(device, type);
      Plan filled(device.ScratchLimit());
      PlanEveryKernel({device, parameters, filled}, type);
      std::unordered_set<ProgramKey, absl::Hash<ProgramKey>> programs;
      for (const Launch& launch : filled.launches()) {
        programs.insert(launch.program());
      }
      // Each makes FillCache longer. Half has tiles for three alignments.
      EXPECT_LE(programs.size(), type == kHalf ? 107 : 79);
      for (const auto& [name, routine] : Routines()) {
        if (!Exists(name, type)) continue;
        ForEachLaunch(routine, device, parameters, type,
                      [&, &name = name](const Launch& launch) {
                        // Each is reported once.
                        EXPECT_FALSE(programs.insert(launch.program()).second)
                            << device.name << " " << name << " "
                            << launch.Describe();
                      });
      }
    }
  }
}

// The kernel names whose parameters change the routine's launches.
std::set<std::string> KernelsUsed(const AnyRoutine& routine,
                                  const DeviceInfo& device) {
  const auto launches = [&](const Parameters& parameters) {
    std::string all;
    ForEachLaunch(routine, device, parameters, kSingle,
                  [&](const Launch& launch) { all += launch.Describe(); });
    return all;
  };
  Parameters usual = Distinct(device, kSingle);
  // Or setting any of GEMM's kernels would bring it into force.
  usual.gemm.min_indirect_size = usual.gemm.usual_min_indirect_size;
  const std::string usual_launches = launches(usual);
  std::set<std::string> used;
  for (const KernelName& kernel : KernelNames()) {
    const auto spaces = kernel.Candidates({device, kSingle});
    if (spaces.empty()) continue;  // The device's figures.
    Parameters changed = usual;
    kernel.Set(spaces.front().front().setting, {device, kSingle}, changed);
    if (launches(changed) != usual_launches) used.emplace(kernel.name);
  }
  return used;
}

TEST(AllPlansTest, TheTableHasTheKernelsThatEachRoutineDependsOn) {
  for (const auto& [name, routine] : Routines()) {
    std::set<std::string> used = KernelsUsed(routine, Radeon());
    used.merge(KernelsUsed(routine, Mobile(Vendor::kArm)));
    used.merge(KernelsUsed(routine, Cpu(32)));
    const RoutineKernels* row = KernelsOfRoutine(name);
    EXPECT_THAT(row == nullptr ? Words("")
                               : Words(absl::StrCat(row->main_kernels, " ",
                                                    row->minor_kernels)),
                ::testing::UnorderedElementsAreArray(used))
        << name;
  }
}

TEST(AllPlansTest, TheDocsHaveThatTable) {
  std::string table =
      "| Routines | Main kernels | Minor kernels |\n|---|---|---|\n";
  for (const RoutineKernels& row : RoutineKernelsTable()) {
    for (const char* list :
         {row.routines, row.main_kernels, row.minor_kernels}) {
      absl::StrAppend(&table, "| ", absl::StrReplaceAll(list, {{" ", ", "}}),
                      " ");
    }
    table += "|\n";
  }
  std::ostringstream page;
  page << std::ifstream("docs/tuning.md").rdbuf();
  EXPECT_TRUE(page.str().find(table + "\n") != std::string::npos)
      << "docs/tuning.md must have\n"
      << table;
}

}  // namespace
}  // namespace clblast::internal
