// Our options as CBLAS's, which have the same numbers.

#ifndef CLBLAST_TESTING_HARNESS_CBLAS_OPTIONS_H_
#define CLBLAST_TESTING_HARNESS_CBLAS_OPTIONS_H_

#include <cblas.h>

#include "clblast.h"

namespace clblast::testing {

inline CBLAS_ORDER Cblas(Layout layout) {
  return static_cast<CBLAS_ORDER>(layout);
}
inline CBLAS_TRANSPOSE Cblas(Transpose op) {
  return static_cast<CBLAS_TRANSPOSE>(op);
}

inline CBLAS_UPLO Cblas(Triangle triangle) {
  return static_cast<CBLAS_UPLO>(triangle);
}
inline CBLAS_DIAG Cblas(Diagonal diagonal) {
  return static_cast<CBLAS_DIAG>(diagonal);
}
inline CBLAS_SIDE Cblas(Side side) { return static_cast<CBLAS_SIDE>(side); }

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_CBLAS_OPTIONS_H_
