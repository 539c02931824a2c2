// The host's side of arguments.cl, and the variants that use it.

#ifndef CLBLAST_KERNELS_MATVEC_LAUNCH_H_
#define CLBLAST_KERNELS_MATVEC_LAUNCH_H_

#include "clblast/kernels/gemm/sum_slices.h"
#include "clblast/kernels/matvec/matvec.h"

namespace clblast::internal {

// An argument of every kernel. Some use only the operands.
struct MatvecLayout {
  MatrixLayout a;
  VectorLayout x;
  VectorLayout y;
  Index tile_rows = 0;
  Index tile_columns = 0;
  Index row_tiles = 0;
  Index first_across_slice = 0;
  Index log_abreast = 0;
  Index partial_sums = -1;  // The byte in scratch, or -1 to write y.
};

// A product with several slices, or in place, goes through scratch.
class MatvecLauncher {
 public:
  MatvecLauncher(const Planner& planner, const MatvecProblem& problem,
                 Index slices, bool in_place);

  static bool Fits(const Planner& planner, const MatvecProblem& problem,
                   Index slices, bool in_place, const Grid& grid);

  void Launch(const ProgramKey& program, const char* kernel, const Grid& grid,
              MatvecLayout layout);
  void Finish();

 private:
  const Planner& planner_;
  const MatvecProblem& problem_;
  const Plan::ScratchScope scope_;
  Slices slices_;
};

// The column-major matrix that `a` or its transpose is. That of a mirrored
// matrix has the same values as `a`.
MatrixView AsStored(const MatrixView& a);

// Each appends its launches, or returns false.
bool TryCpuMatvec(const Planner& planner, const MatvecProblem& problem,
                  bool in_place);
bool TryGeneralMatvec(const Planner& planner, const MatvecProblem& problem,
                      bool in_place);
bool TrySymmetricMatvec(const Planner& planner, const MatvecProblem& problem);
bool TryTiledMatvec(const Planner& planner, const MatvecProblem& problem,
                    bool in_place);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MATVEC_LAUNCH_H_
