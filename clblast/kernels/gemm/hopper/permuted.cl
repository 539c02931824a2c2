// Copies B for quantised.cl, with its steps of k in the order in which lanes
// decode A, and with zeros up to whole tiles.
//
// A slice is the 64 steps of which each of four lanes has a run. Four
// instructions take it, each with four steps of each run. In scratch, it is
// [instruction][column / 8][step / 2][column % 8][lane][step % 2], which is how
// wgmma reads it. Slices lie as [entry][tile of columns][slice].

#include "clblast/kernels/gemm/task.cl"

#define SLICE_DEPTH 64
#define SLICE_BYTES (TILE_N * SLICE_DEPTH * 2)
// Of the STAGE_DEPTH steps that a warp has of A at a time.
#define SLICES (STAGE_DEPTH / SLICE_DEPTH)

// Which pair of runs a lane has in a slice: see decode.cl. An even slice has
// the first of the two.
INLINE uint PairOfLane(uint slice, uint lane) { return slice / 2 * 4 + lane; }

// The slice from step p on.
INLINE global uchar* SliceAt(Gemm gemm, uint entry, uint tile, uint p) {
  const GemmLayout layout = gemm.layout;
  const bool is_shared = layout.b.batch_stride == 0 && layout.b.batch_table < 0;
  const long line = (is_shared ? 0 : entry) * layout.column_tiles + tile;
  const long slices = CEIL_DIV(layout.b.columns, STAGE_DEPTH) * SLICES;
  return gemm.scratch + layout.workspace +
         (line * slices + p / SLICE_DEPTH) * SLICE_BYTES;
}

// A work-group has STAGE_DEPTH steps of eight columns, and a work-item a run.
kernel GROUP_SIZE(32 * SLICES) void PermuteB(GEMM_PARAMETERS) {
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const uint stages = CEIL_DIV(layout.b.columns, STAGE_DEPTH);
  const uint eights = layout.column_tiles * (TILE_N / 8);
  const uint line = (uint)get_group_id(0) / stages;
  const uint p = (uint)get_group_id(0) % stages * STAGE_DEPTH;
  const uint entry = line / eights, column = line % eights * 8;
  const uint slice = LocalId() / 32, id = LocalId() % 32;

  const uint run = RunOfPair(PairOfLane(slice, id % 4), slice % 2);
  const Matrix source =
      Block(OpenMatrix(b_buffer, layout.b, table, entry), column + id / 4,
            p + run * RUN_LENGTH, 1, RUN_LENGTH);
  const int count = source.rows > 0 ? source.columns : 0;
  Element steps[RUN_LENGTH];
  UNROLL for (int i = 0; i < RUN_LENGTH; ++i) {
    steps[i] = i < count ? *Address(source, 0, i) : 0;
  }
  global uint* to = (global uint*)SliceAt(gemm, entry, column / TILE_N,
                                          p + slice * SLICE_DEPTH) +
                    column % TILE_N * 8 + id;
  UNROLL for (int i = 0; i < RUN_LENGTH / 2; ++i) {
    to[i / 2 * TILE_N * 8 + i % 2 * 32] =
        upsample(steps[2 * i + 1], steps[2 * i]);
  }
}
