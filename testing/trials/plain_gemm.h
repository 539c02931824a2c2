// SGEMM on tight column-major matrices, for tests that choose their own data.

#ifndef CLBLAST_TESTING_TRIALS_PLAIN_GEMM_H_
#define CLBLAST_TESTING_TRIALS_PLAIN_GEMM_H_

#include <cstddef>
#include <vector>

#include "testing/harness/device.h"

namespace clblast::testing {

struct PlainGemm {
  // A and B all ones, C all zeros.
  PlainGemm(size_t rows, size_t columns, size_t depth,
            const cl::Context& context = Device().context)
      : m(rows),
        n(columns),
        k(depth),
        a(Upload(std::vector<float>(m * k, 1), context)),
        b(Upload(std::vector<float>(k * n, 1), context)),
        c(Upload(std::vector<float>(m * n), context)) {}

  StatusCode Run(cl::CommandQueue& queue = Device().queue,
                 cl_event* event = nullptr) const {
    return Gemm(Layout::kColMajor, Transpose::kNo, Transpose::kNo, m, n, k,
                alpha, a(), 0, m, b(), 0, k, beta, c(), 0, m, &queue(), event,
                temp());
  }

  size_t TempBufferSize() const {
    size_t bytes = 1;
    GemmTempBufferSize<float>(Layout::kColMajor, Transpose::kNo, Transpose::kNo,
                              m, n, k, 0, m, 0, k, 0, m, &Device().queue(),
                              bytes);
    return bytes;
  }

  size_t m, n, k;
  float alpha = 1;
  float beta = 0;
  cl::Buffer a, b, c, temp;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_TRIALS_PLAIN_GEMM_H_
