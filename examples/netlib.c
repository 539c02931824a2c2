// Multiplies two matrices in host memory. There is no OpenCL to set up: the
// library sends large products to a GPU, and the rest to the host's BLAS.
// With CLBLAST_NETLIB_OFFLOAD=always, this small one goes to the device too.

#include <stdio.h>

#include "clblast_netlib_c.h"

int main(void) {
  const double a[2][3] = {{1, 2, 3}, {4, 5, 6}};
  const double b[3][2] = {{7, 8}, {9, 10}, {11, 12}};
  double c[2][2];

  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, 3, 1.0, &a[0][0],
              3, &b[0][0], 2, 0.0, &c[0][0], 2);

  printf("A B is\n%g %g\n%g %g\n", c[0][0], c[0][1], c[1][0], c[1][1]);
  return 0;
}
