// The variant for matrix instructions that one sub-group issues.

#include <algorithm>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/matrix_core/mma_c64.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_f16.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_f64.cl.h"

namespace clblast::internal {
namespace {

// A source that includes main_loop.cl.
constexpr auto MainLoopSource(ClFile file) {
  return Source(file, "TILE_M", "TILE_N", "TILE_K", "SUB_GROUPS_M",
                "SUB_GROUPS_N", "STAGES", "A_ALONG_K", "B_ALONG_K");
}

// The host's side of an instruction's file.
struct Instruction {
  const char* name;
  const char* input;
  decltype(MainLoopSource({})) source;
  Index k;                   // What tile_k must be a multiple of.
  Index padding;             // The most that a staged line has.
  Index local_memory_bytes;  // 0 if no more than the device reports.
  Index min_split_k;
  TileCost cost;
};

constexpr Figures::Rate kRate = &Figures::matrix_mflops;
// clang-format off
constexpr Instruction kInstructions[] = {
    {"mma.sync", "half", MainLoopSource(kMmaF16Cl),
     16, 0, 0, 1024, {kRate, 54, 132, 4, 0}},
    {"mma.sync", "double", MainLoopSource(kMmaF64Cl),
     8, 4, 227 * kKiB, 128, {kRate, 18, 34, 10, 0}},
    {"mma.sync", "complex double", MainLoopSource(kMmaC64Cl),
     8, 4, 227 * kKiB, 128, {kRate, 10, 24, 24, 0}},
};
// clang-format on

// Null if the device has none for the type.
const Instruction* InstructionFor(const DeviceInfo& device, DataType type) {
  for (const Instruction& instruction : kInstructions) {
    if (std::string_view(instruction.input) == type->name &&
        device.Has(instruction.name, instruction.input)) {
      return &instruction;
    }
  }
  return nullptr;
}

}  // namespace

struct MmaGemm {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kIndirect,
                                                  kRate, /*number=*/3};

  static std::vector<MmaGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    if (InstructionFor(device, type) == nullptr) return {};
    // A complex tile this small fills the device evenly, and is as fast.
    if (type.is_complex()) return {{32, 64, 16, 1, 4, 3}};
    if (type.is_double()) {
      return {{128, 128, 16, 2, 4, 4},
              {128, 64, 16, 4, 2, 4},
              {64, 64, 16, 2, 2, 4},
              {64, 32, 16, 2, 2, 4}};
    }
    // Large tiles are better served by a wider instruction, if there is one.
    if (device.Has("wgmma", type->name)) {
      return {{128, 64, 32, 2, 2, 4}, {64, 32, 64, 2, 2, 4}};
    }
    return {{128, 128, 32, 2, 2,
             std::min<Index>(3, device.local_memory_bytes / (16 * kKiB))}};
  }

  static std::vector<Space<MmaGemm>> Spaces(const GemmTarget&) {
    return {{{{64, 128}, {64, 128}, {16, 32}, {2, 4}, {2, 4}, {2, 3, 4}},
             [](const auto& v) {
               return MmaGemm{v[0], v[1], v[2], v[3], v[4], v[5]};
             }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_m", &tile_m},
            {"tile_n", &tile_n},
            {"tile_k", &tile_k},
            {"sub_groups_m", &sub_groups_m},
            {"sub_groups_n", &sub_groups_n},
            {"stages", &stages}};
  }

  void Check(ParameterRules& rules) const {
    const DataType type = rules.type;
    const Instruction* instruction = InstructionFor(rules.device, type);
    rules.Require(instruction != nullptr,
                  "this variant is for half on NVIDIA's GPUs from Ampere on, "
                  "and for doubles on Hopper");
    const Index group_size = GroupSize(rules.device);
    rules.AtMost({"the work-group's size", group_size}, 256);
    if (!rules.status().ok()) return;
    rules.Require(
        IsPowerOfTwo(tile_m * tile_n * tile_k * group_size),
        "the sides of the tile and of the work-group must be powers of two");
    rules.Divides({32, sub_groups_m}, tile_m);
    rules.Divides({16, sub_groups_n}, tile_n);
    rules.Divides(instruction->k, tile_k);
    rules.AtMost(
        {"a work-item's share of the tile", tile_m * tile_n / group_size},
        rules.device.register_bytes / 2 / type.value_bytes());
    // The work-group copies whole lines of a stage, in whole passes.
    const Index pass = group_size * (type.bytes() < 8 ? 16 / type.bytes() : 1);
    rules.Require(std::max({tile_m, tile_n, tile_k}) <= pass &&
                      pass <= std::min(tile_m, tile_n) * tile_k,
                  "the work-group is too large or too small for the tile");
    rules.Require(stages >= 2, "there must be two stages or more");
    rules.AtMost(stages, 8);
    rules.AtMost({"the local memory of the stages",
                  type.BytesOf(stages * (tile_m + tile_n) *
                               (tile_k + instruction->padding))},
                 std::max(instruction->local_memory_bytes,
                          rules.device.local_memory_bytes));
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    const Instruction* instruction =
        InstructionFor(planner.device, problem.a.type);
    // Its epilogue packs pairs of a narrow result as halves.
    if (instruction == nullptr ||
        (problem.c.type.is_converted() && problem.c.type != kHalf)) {
      return kNever;
    }
    return TilingOf(planner, problem, *instruction).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Instruction& instruction =
        *InstructionFor(planner.device, problem.a.type);
    const Tiling tiling = TilingOf(planner, problem, instruction).tiling;
    ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
      chunk = WithReadableOperands(planner, chunk);
      const ProgramKey program = instruction.source.Key(
          chunk.types(), tile_m, tile_n, tile_k, sub_groups_m, sub_groups_n,
          stages, IsAlongK(chunk.a), IsAlongK(chunk.b.Transposed()));
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmMma", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    ForEachLayout(square, [&](const GemmProblem& p) { Append(planner, p); });
  }

  Index GroupSize(const DeviceInfo& device) const {
    return sub_groups_m * sub_groups_n * device.sub_group_size;
  }

  InPlaceTiling TilingOf(const Planner& planner, const GemmProblem& problem,
                         const Instruction& instruction) const {
    return PlanInPlace(planner, problem,
                       {tile_m, tile_n, tile_k, GroupSize(planner.device),
                        planner.device.compute_units, instruction.min_split_k},
                       instruction.cost);
  }

  Index tile_m, tile_n, tile_k;
  Index sub_groups_m, sub_groups_n;
  Index stages;  // Of tile_k steps each, on their way to local memory.
};

template const GemmVariant& VariantOf<MmaGemm>();

}  // namespace clblast::internal
