// A few BLAS functions. With WIDE their integers have 64 bits, and with F2C
// they return values as f2c's do.

#ifndef CLBLAST_TESTING_NETLIB_MOCKS_BLAS_H_
#define CLBLAST_TESTING_NETLIB_MOCKS_BLAS_H_

#include <stddef.h>
#include <stdint.h>

#ifdef WIDE
typedef int64_t Int;
#else
typedef int32_t Int;
#endif

// NOLINTBEGIN(readability-identifier-naming)
#ifdef F2C
typedef double Single;
void zdotc_(_Complex double* dot, const Int* n, const _Complex double* x,
            const Int* x_inc, const _Complex double* y, const Int* y_inc);
#else
typedef float Single;
_Complex double zdotc_(const Int* n, const _Complex double* x, const Int* x_inc,
                       const _Complex double* y, const Int* y_inc);
#endif

Single sdot_(const Int* n, const float* x, const Int* x_inc, const float* y,
             const Int* y_inc);
double ddot_(const Int* n, const double* x, const Int* x_inc, const double* y,
             const Int* y_inc);
double cblas_ddot(Int n, const double* x, Int x_inc, const double* y,
                  Int y_inc);
void dcopy_(const Int* n, const double* x, const Int* x_inc, double* y,
            const Int* y_inc);
void cblas_dcopy(Int n, const double* x, Int x_inc, double* y, Int y_inc);
float cblas_scsum(Int n, const void* x, Int x_inc);
void dgemm_(const char* a_transpose, const char* b_transpose, const Int* m,
            const Int* n, const Int* k, const double* alpha, const double* a,
            const Int* a_ld, const double* b, const Int* b_ld,
            const double* beta, double* c, const Int* c_ld,
            size_t a_transpose_length, size_t b_transpose_length);
int lsame_(const char* a, const char* b);
void xerbla_(const char* function, const Int* position, size_t length);
// NOLINTEND(readability-identifier-naming)

#endif  // CLBLAST_TESTING_NETLIB_MOCKS_BLAS_H_
