// The host's side of each instruction's file.

#ifndef CLBLAST_KERNELS_GEMM_MATRIX_CORE_INSTRUCTIONS_H_
#define CLBLAST_KERNELS_GEMM_MATRIX_CORE_INSTRUCTIONS_H_

#include "clblast/kernels/gemm/tiling.h"

namespace clblast::internal {

inline constexpr Figures::Rate kMatrixRate = &Figures::matrix_mflops;

// A source that includes main_loop.cl.
constexpr auto MainLoopSource(ClFile file) {
  return Source(file, "TILE_M", "TILE_N", "TILE_K", "SUB_GROUPS_M",
                "SUB_GROUPS_N", "STAGES", "A_ALONG_K", "B_ALONG_K", "ALIGNMENT")
      .NeedingProof();
}

struct Instruction {
  // As the device must list it.
  std::string_view name;
  std::string_view input;
  DataType type;  // Of the products that it serves.
  decltype(MainLoopSource({})) source;
  Index sub_group_size;
  Index m;  // What a sub-group's rows must be a multiple of.
  Index k;  // And tile_k.
  Index min_split_k;
  TileCost cost;
  // The defaults: a tile's sides, the sub-groups along m and n, and the stages
  // if there is room for them. Int8 has two elements in each step of k.
  Index tiles[6][6];
  Index padding = 0;             // The most that a staged line has.
  Index local_memory_bytes = 0;  // If it gets more than the device reports.
  Index tasks_per_unit = 1;      // The most that split-K makes.
  bool copies_words = false;     // If its file takes an ALIGNMENT of 4.
};

// Null if the device has none for the type.
const Instruction* InstructionFor(const DeviceInfo& device, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_MATRIX_CORE_INSTRUCTIONS_H_
