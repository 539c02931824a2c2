// What the matvec kernels share: their arguments, and where results go.

#ifndef CLBLAST_KERNELS_MATVEC_ARGUMENTS_CL_
#define CLBLAST_KERNELS_MATVEC_ARGUMENTS_CL_

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/strided.cl"

// The twin of MatvecLayout in launch.h.
typedef struct {
  MatrixLayout a;
  VectorLayout x;
  VectorLayout y;
  long tile_rows;
  long tile_columns;
  long row_tiles;
  long first_across_slice;
  long log_abreast;
  long partial_sums;
} MatvecLayout;

// `output` is y's buffer, or the scratch if there are partial sums.
#define MATVEC_PARAMETERS                                                   \
  global Element *a_buffer, global Element *x_buffer, global uchar *output, \
      MatvecLayout layout, Value alpha, Value beta

INLINE void StoreSum(global uchar* output, MatvecLayout layout, Value alpha,
                     Value beta, long slice, long i, Value sum) {
  if (layout.partial_sums < 0) {
    Update(Place(OpenVector((global Element*)output, layout.y), i), alpha, sum,
           beta);
  } else {
    ((global Value*)(output + layout.partial_sums))[slice * layout.y.size + i] =
        sum;
  }
}

#endif  // CLBLAST_KERNELS_MATVEC_ARGUMENTS_CL_
