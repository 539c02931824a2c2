#include "clblast/routines/every_kernel.h"

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/gemm/triangular.h"
#include "clblast/kernels/map/map.h"
#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/pack/convolution.h"
#include "clblast/kernels/pack/copy.h"
#include "clblast/kernels/rank_update/rank_update.h"
#include "clblast/kernels/reduce/reduce.h"
#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {

void PlanEveryKernel(const Planner& planner) {
  AppendEveryMap(planner);
  AppendEveryReduction(planner);
  AppendEveryMatvec(planner);
  AppendEveryRankUpdate(planner);
  AppendEveryCopy(planner);
  AppendEveryGemm(planner);
  if (planner.precision != Precision::kHalf) AppendEverySolve(planner);
  const MatrixView one = PlaceholderMatrix(1, 1);
  AppendTriangularProduct(planner, 1.0, one, one);
  AppendIm2col(planner, {}, one, one);
  if (!IsComplex(planner.precision)) {
    const Parameters for_convolution = planner.parameters.ForConvolution();
    AppendEveryGemm(
        {planner.device, for_convolution, planner.precision, planner.plan});
  }
}

}  // namespace clblast::internal
