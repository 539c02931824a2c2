#include "testing/harness/cblas_options.h"
#include "testing/routines/trials.h"

namespace clblast::testing {

void TryGemm(Trial& t) {
  const Layout layout = t.AnyLayout();
  const Transpose a_op = t.AnyTranspose();
  const Transpose b_op = t.AnyTranspose();
  const size_t m = t.Size(), n = t.Size(), k = t.Size();
  const Complex alpha = t.Alpha(), beta = t.Beta();
  const Stepped a = t.Matrix('A', Role::kInput, layout, m, k, a_op);
  const Stepped b = t.Matrix('B', Role::kInput, layout, k, n, b_op);
  const Stepped c = t.Matrix('C', Role::kUpdated, layout, m, n);
  t.Expect(k, [=](Reference& r) {
    cblas_zgemm(Cblas(layout), Cblas(a_op), Cblas(b_op), m, n, k, r(alpha),
                r(a), Step(a), r(b), Step(b), r(beta), r(c), Step(c));
  });
  t.Call(SDCZH(Gemm), layout, a_op, b_op, m, n, k, alpha, a, b, beta, c);
}

}  // namespace clblast::testing
