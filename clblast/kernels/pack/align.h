// Aligned copies of 16-bit operands, for kernels that load 16 bytes at a time.

#ifndef CLBLAST_KERNELS_PACK_ALIGN_H_
#define CLBLAST_KERNELS_PACK_ALIGN_H_

#include "absl/types/span.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

struct AlignedCopy {
  // General and column-major.
  MatrixView source;
  // A ScratchMatrix with as many columns, of a multiple of 8 rows. Below the
  // source's, it gets zeros.
  MatrixView destination;
  Index batch_count;
};

// Whether a matrix can be such a source.
bool CanAlign(const MatrixView& source);

// Makes up to two in one launch.
void AppendAlignedCopies(const Planner& planner,
                         absl::Span<const AlignedCopy> copies);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PACK_ALIGN_H_
