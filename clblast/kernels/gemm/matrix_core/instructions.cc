#include "clblast/kernels/gemm/matrix_core/instructions.h"

#include "clblast/kernels/gemm/matrix_core/dot4.cl.h"
#include "clblast/kernels/gemm/matrix_core/dpas16.cl.h"
#include "clblast/kernels/gemm/matrix_core/dpas8.cl.h"
#include "clblast/kernels/gemm/matrix_core/mfma.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_c64.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_f16.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_f64.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_split.cl.h"
#include "clblast/kernels/gemm/matrix_core/mma_turing.cl.h"
#include "clblast/kernels/gemm/matrix_core/wmma_gfx11.cl.h"
#include "clblast/kernels/gemm/matrix_core/wmma_gfx12.cl.h"

namespace clblast::internal {
namespace {

// As measured on Hopper, which stands in for the GPUs that have not been.
constexpr TileCost kHalfCost = {kMatrixRate, 54, 132, 4, 0.5};

constexpr Index kHopperLocalBytes = 227 * kKiB;

// The first that a device has applies.
// clang-format off
constexpr Instruction kInstructions[] = {
    // Beside wgmma, mma.sync needs only small tiles. The last two serve skinny
    // products, where a unit has one task, and only deep stages hide its loads.
    {"wgmma", "half", kHalf, MainLoopSource(kMmaF16Cl),
     32, 32, 16, 256, {kMatrixRate, 80, 200, 0, 0.5},
     {{128, 64, 32, 2, 2, 4}, {64, 32, 64, 2, 2, 4}, {64, 32, 128, 2, 2, 4},
      {32, 32, 128, 1, 2, 6}},
     0, kHopperLocalBytes, 2, true},
    {"mma.sync", "half", kHalf, MainLoopSource(kMmaF16Cl),
     32, 32, 16, 1024, kHalfCost, {{128, 128, 32, 2, 2, 3}}, 0, 0, 1, true},
    {"mma.sync", "pieces of floats", kSingle, MainLoopSource(kMmaSplitCl),
     32, 16, 16, 256, {kMatrixRate, 18, 34, 10, 0}, {{128, 64, 16, 2, 2, 3}}, 4},
    {"mma.sync", "double", kDouble,
     MainLoopSource(kMmaF64Cl), 32, 32, 8, 128, {kMatrixRate, 25, 24, 9, 0.06},
     {{128, 128, 16, 2, 4, 4}, {128, 64, 16, 4, 2, 4}, {64, 64, 8, 2, 2, 4},
      {64, 32, 16, 2, 2, 4}, {32, 64, 16, 1, 4, 4}, {64, 16, 32, 4, 1, 4}},
     4, kHopperLocalBytes, 5},
    // A complex tile this small fills the device evenly, and is as fast.
    {"mma.sync", "complex double", *DataType::Named("complex double"),
     MainLoopSource(kMmaC64Cl), 32, 16, 8, 128, {kMatrixRate, 10, 24, 24, 0},
     {{32, 64, 16, 1, 4, 3}}, 4, kHopperLocalBytes},
    {"mma.m16n8k8", "half", kHalf, MainLoopSource(kMmaTuringCl),
     32, 16, 16, 1024, kHalfCost, {{128, 128, 32, 2, 4, 2}}},
    {"wmma_gfx11", "half", kHalf, MainLoopSource(kWmmaGfx11Cl),
     32, 16, 16, 1024, kHalfCost, {{128, 128, 32, 4, 2, 2}}},
    {"wmma_gfx12", "half", kHalf, MainLoopSource(kWmmaGfx12Cl),
     32, 16, 16, 1024, kHalfCost, {{128, 128, 32, 4, 2, 2}}},
    {"mfma", "half", kHalf, MainLoopSource(kMfmaCl),
     64, 16, 16, 1024, kHalfCost, {{128, 128, 32, 2, 2, 2}}},
    {"dpas8", "half", kHalf, MainLoopSource(kDpas8Cl),
     8, 16, 16, 1024, kHalfCost, {{128, 128, 32, 8, 4, 2}}},
    {"dpas16", "half", kHalf, MainLoopSource(kDpas16Cl),
     16, 16, 16, 1024, kHalfCost, {{128, 128, 32, 4, 4, 2}}},
    {"dot4", "int8", kInt8, MainLoopSource(kDot4Cl),
     32, 8, 4, 1024, {&Figures::vector_mflops, 0, 132, 4, 1},
     {{64, 64, 32, 2, 4, 2}, {32, 32, 32, 1, 2, 2}}},
};
// clang-format on

}  // namespace

const Instruction* InstructionFor(const DeviceInfo& device, DataType type) {
  for (const Instruction& instruction : kInstructions) {
    // The files for half also serve bfloat16 and int8.
    const bool is_twin =
        (type == kBfloat16 || type == kInt8) && instruction.type == kHalf;
    if ((instruction.type == type || is_twin) &&
        device.Has(instruction.name,
                   is_twin ? type->name : instruction.input)) {
      return &instruction;
    }
  }
  return nullptr;
}

}  // namespace clblast::internal
