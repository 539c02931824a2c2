// The portable tiled variant: packs the operands that need it, then multiplies.

#include <algorithm>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kTiled = {
    "gemm/tiled",
#include "clblast/kernels/gemm/tiled.cl.inc"
    ,
    {"MWG", "NWG", "MDIMC", "NDIMC", "VWM", "VWN", "DEPTH", "UNROLLED_DEPTH",
     "STAGE_A", "STAGE_B", "BUFFERS"}};

const GemmParameters& ParametersOf(const Planner& planner) {
  const Parameters& all = planner.parameters;
  return all.gemm.variant == GemmParameters::kTiled
             ? all.gemm
             : all.gemm_without_tensor_cores;
}

Tiling TilingOf(const Planner& planner) {
  const GemmParameters& p = ParametersOf(planner);
  return {p.mwg,
          p.nwg,
          p.kwg * p.kreg,
          p.mdimc * p.ndimc,
          planner.device.compute_units,
          /*min_slice_depth=*/256,
          ElementBytes(planner.precision)};
}

ProgramKey Program(const Planner& planner) {
  const GemmParameters& p = ParametersOf(planner);
  const Index depth = p.kwg * p.kreg;
  const Index staged_bytes =
      depth * (p.sa * p.mwg + p.sb * p.nwg) * ValueBytes(planner.precision);
  // Half is staged as float, for which a set made for CLBlast may leave no
  // room.
  const Index room = planner.device.local_memory_bytes - 64;
  const bool stages = staged_bytes <= room;
  return {
      kTiled,
      planner.precision,
      {p.mwg, p.nwg, p.mdimc, p.ndimc, p.vwm, p.vwn, depth,
       planner.device.is_cpu ? 1 : std::min<Index>(depth, 16),
       stages ? p.sa : 0, stages ? p.sb : 0, 2 * staged_bytes <= room ? 2 : 1}};
}

// Whether `operand`, of rows by k, lies as packing would leave it. A CPU's
// buffer may be the caller's own memory, with any alignment.
bool IsPacked(const Planner& planner, const MatrixView& operand,
              Index tile_rows, Index depth) {
  return !planner.device.is_cpu && operand.structure.IsGeneral() &&
         operand.structure.flags == 0 && operand.IsColumnMajor() &&
         operand.batch_table == kNoTable && operand.rows % tile_rows == 0 &&
         operand.columns % depth == 0 &&
         (operand.offset | operand.column_stride | operand.batch_stride) % 4 ==
             0;
}

MatrixView Pack(const Planner& planner, const MatrixView& operand,
                Index tile_rows, Index depth, Index items) {
  if (IsPacked(planner, operand, tile_rows, depth)) return operand;
  const MatrixView packed = planner.ScratchMatrix(
      RoundUp(operand.rows, tile_rows), RoundUp(operand.columns, depth), items);
  AppendCopy(planner, operand, packed, 1.0, items);
  return StandInFor(operand, packed);
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  // What the tensor cores' kernels for half and doubles decline is too deep to
  // pack, or has no room to.
  const Index variant = planner.parameters.gemm.variant;
  const bool follows_split = variant == GemmParameters::kHopper &&
                             planner.precision != Precision::kHalf;
  return (variant == GemmParameters::kTiled || follows_split) &&
         !problem.alpha.Is(0) &&
         FitsInChunks(planner, problem, TilingOf(planner));
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const Tiling tiling = TilingOf(planner);
  ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
    chunk.a = Pack(planner, chunk.a, tiling.rows, tiling.depth,
                   chunk.DistinctItems(chunk.a));
    chunk.b = Pack(planner, chunk.b.Transposed(), tiling.columns, tiling.depth,
                   chunk.DistinctItems(chunk.b))
                  .Transposed();
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.Launch(Program(planner), "GemmTiled", launcher.GroupPerTask());
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kTiledGemm = {Supports, Append};

}  // namespace clblast::internal
