// Im2col, col2im, and a repair for Convgemm. A work-group of GROUP_M x GROUP_N
// work-items has a tile of the output, with ITEM_M x ITEM_N elements a
// work-item. The output is the block at (first_row, first_column) of the whole.

#include "clblast/kernels/common/matrix.cl"

typedef struct {
  long size;
  long taps;
  long pad;
  long stride;
  long dilation;
  long outputs;
} ConvolutionAxis;

typedef struct {
  long channels;
  long flips;
  ConvolutionAxis y;
  ConvolutionAxis x;
} Convolution;

// A work-item's first element of the output.
typedef struct {
  long entry;
  long row;
  long column;
} Start;

INLINE Start FindStart(MatrixLayout output) {
  const uint row_tiles = CEIL_DIV(output.rows, GROUP_M * ITEM_M);
  const uint column_tiles = CEIL_DIV(output.columns, GROUP_N * ITEM_N);
  const uint group = get_group_id(0);
  const Start start = {
      group / row_tiles / column_tiles,
      (long)(group % row_tiles) * (GROUP_M * ITEM_M) + LocalId() % GROUP_M,
      (long)(group / row_tiles % column_tiles) * (GROUP_N * ITEM_N) +
          LocalId() / GROUP_M};
  return start;
}

// From an output's position times the stride to the pixel under a tap.
INLINE long Reach(ConvolutionAxis axis, bool flips, long tap) {
  return (flips ? axis.taps - 1 - tap : tap) * axis.dilation - axis.pad;
}

// The output whose tap lies on `pixel`, or -1.
INLINE long OutputOver(ConvolutionAxis axis, bool flips, long tap, long pixel) {
  const long start = pixel - Reach(axis, flips, tap);
  const long output = start / axis.stride;
  return start >= 0 && output * axis.stride == start && output < axis.outputs
             ? output
             : -1;
}

kernel GROUP_SIZE(GROUP_M* GROUP_N) void Im2col(
    Convolution c, global Element* images, MatrixLayout images_layout,
    global Element* output, MatrixLayout output_layout, long first_row,
    long first_column) {
  const Start start = FindStart(output_layout);
  const Matrix image = OpenMatrix(images, images_layout, 0, start.entry);
  const Matrix unrolled = OpenMatrix(output, output_layout, 0, start.entry);
  const long first_y = (first_row + start.row) / c.x.outputs;
  const long first_x = (first_row + start.row) % c.x.outputs;

  for (int j = 0; j < ITEM_N && start.column + j * GROUP_N < unrolled.columns;
       ++j) {
    const long tap = first_column + start.column + j * GROUP_N;
    const long channel = tap / c.x.taps / c.y.taps;
    const long y_reach = Reach(c.y, c.flips, tap / c.x.taps % c.y.taps);
    const long x_reach = Reach(c.x, c.flips, tap % c.x.taps);
    long output_y = first_y;
    long output_x = first_x;
    for (int i = 0; i < ITEM_M && start.row + i * GROUP_M < unrolled.rows;
         ++i) {
      const long y = output_y * c.y.stride + y_reach;
      const long x = output_x * c.x.stride + x_reach;
      const bool is_inside = y >= 0 && y < c.y.size && x >= 0 && x < c.x.size;
      Store(Address(unrolled, start.row + i * GROUP_M,
                    start.column + j * GROUP_N),
            is_inside ? Load(Address(image, y * c.x.size + x, channel)) : ZERO);
      for (output_x += GROUP_M; output_x >= c.x.outputs;
           output_x -= c.x.outputs) {
        ++output_y;
      }
    }
  }
}

// Each pixel gathers its terms, so that they are added in a fixed order.
INLINE void AddTermsOfPixel(Convolution c, Matrix unrolled, long channel,
                            long pixel, global Element* to) {
  Value sum = Load(to);
  for (long y_tap = 0; y_tap < c.y.taps; ++y_tap) {
    const long y = OutputOver(c.y, c.flips, y_tap, pixel / c.x.size);
    for (long x_tap = 0; y >= 0 && x_tap < c.x.taps; ++x_tap) {
      const long x = OutputOver(c.x, c.flips, x_tap, pixel % c.x.size);
      if (x < 0) continue;
      sum += Load(Address(unrolled, y * c.x.outputs + x,
                          (channel * c.y.taps + y_tap) * c.x.taps + x_tap));
    }
  }
  Store(to, sum);
}

kernel GROUP_SIZE(GROUP_M* GROUP_N) void Col2im(
    Convolution c, global Element* input, MatrixLayout input_layout,
    global Element* output, MatrixLayout output_layout, long first_row,
    long first_column) {
  const Start start = FindStart(output_layout);
  const Matrix unrolled = OpenMatrix(input, input_layout, 0, 0);
  const Matrix image = OpenMatrix(output, output_layout, 0, 0);
  for (int j = 0; j < ITEM_N && start.column + j * GROUP_N < image.columns;
       ++j) {
    for (int i = 0; i < ITEM_M && start.row + i * GROUP_M < image.rows; ++i) {
      const long row = start.row + i * GROUP_M;
      const long column = start.column + j * GROUP_N;
      AddTermsOfPixel(c, unrolled, first_column + column, first_row + row,
                      Address(image, row, column));
    }
  }
}

// One output of a convolution, from the taps that lie on pixels.
INLINE Value SumOverPixels(Convolution c, Matrix image,
                           const global Element* weights, long position) {
  const long top = position / c.x.outputs * c.y.stride;
  const long left = position % c.x.outputs * c.x.stride;
  Value sum = ZERO;
  for (long channel = 0; channel < c.channels && !IsNan(sum); ++channel) {
    for (long y_tap = 0; y_tap < c.y.taps; ++y_tap) {
      const long y = top + Reach(c.y, c.flips, y_tap);
      for (long x_tap = 0; x_tap < c.x.taps; ++x_tap, ++weights) {
        const long x = left + Reach(c.x, c.flips, x_tap);
        if (y < 0 || y >= c.y.size || x < 0 || x >= c.x.size) continue;
        sum = MultiplyAdd(Load(Address(image, y * c.x.size + x, channel)),
                          Load(weights), sum);
      }
    }
  }
  return sum;
}

// Whether all the taps of an output lie on pixels.
INLINE bool IsInside(ConvolutionAxis axis, long output) {
  const long start = output * axis.stride;
  return start + Reach(axis, false, 0) >= 0 &&
         start + Reach(axis, true, 0) < axis.size;
}

// GEMM multiplies the padding's zeros by the weights, and gets NaN from any
// that is not finite. A work-group looks at one filter, and if it has such a
// weight, finds the outputs at its borders again.
kernel GROUP_SIZE(GROUP_M* GROUP_N) void RecomputeBorders(
    Convolution c, global Element* images, MatrixLayout images_layout,
    global Element* filters, MatrixLayout filters_layout,
    global Element* results, MatrixLayout results_layout, long entries) {
  local int is_spoilt;
  const long filter = get_group_id(0);
  const global Element* weights =
      Address(OpenMatrix(filters, filters_layout, 0, 0), 0, filter);
  int is_finite = 1;
  for (long tap = LocalId(); tap < filters_layout.rows;
       tap += GROUP_M * GROUP_N) {
    is_finite &= SizeBits(Load(weights + tap)) < BitsOf(INFINITY);
  }
  if (LocalId() == 0) is_spoilt = 0;
  SYNCHRONIZE(GROUP_M * GROUP_N, CLK_LOCAL_MEM_FENCE);
  if (!is_finite) atomic_or(&is_spoilt, 1);
  SYNCHRONIZE(GROUP_M * GROUP_N, CLK_LOCAL_MEM_FENCE);

  const long positions = results_layout.rows;
  const long count = is_spoilt ? entries * positions : 0;
  for (long e = LocalId(); e < count; e += GROUP_M * GROUP_N) {
    const long entry = e / positions, position = e % positions;
    if (IsInside(c.y, position / c.x.outputs) &&
        IsInside(c.x, position % c.x.outputs)) {
      continue;
    }
    Store(Address(OpenMatrix(results, results_layout, 0, entry), position,
                  filter),
          SumOverPixels(c, OpenMatrix(images, images_layout, 0, entry), weights,
                        position));
  }
}
