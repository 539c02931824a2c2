#include "testing/harness/cblas_options.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

// The options and sizes of one product.
struct GemmShape {
  explicit GemmShape(Trial& t)
      : layout(t.AnyLayout()),
        a_op(t.AnyTranspose()),
        b_op(t.AnyTranspose()),
        m(t.Size()),
        n(t.Size()),
        k(t.Size()) {}

  Stepped A(Trial& t) const {
    return t.Matrix('A', Role::kInput, layout, m, k, a_op);
  }
  Stepped B(Trial& t) const {
    return t.Matrix('B', Role::kInput, layout, k, n, b_op);
  }
  Stepped C(Trial& t) const {
    return t.Matrix('C', Role::kUpdated, layout, m, n);
  }

  void Multiply(Reference& r, Complex alpha, Passed a, Passed b, Complex beta,
                Passed c, size_t item = 0) const {
    cblas_zgemm(Cblas(layout), Cblas(a_op), Cblas(b_op), m, n, k, r(alpha),
                r(a, item), Step(a), r(b, item), Step(b), r(beta), r(c, item),
                Step(c));
  }

  Layout layout;
  Transpose a_op, b_op;
  size_t m, n, k;
};

template <typename Instances>
void TrySymmetricProduct(Trial& t, Instances instances, bool is_hermitian) {
  const Layout layout = t.AnyLayout();
  const Side side = t.AnySide();
  const Triangle triangle = t.AnyTriangle();
  const size_t m = t.Size(), n = t.Size(), k = side == Side::kLeft ? m : n;
  const Complex alpha = t.Alpha(), beta = t.Beta();
  const Stepped a = t.Square('A', Role::kInput, layout, k, {triangle});
  if (is_hermitian) Trial::MakeHermitian(a);
  const Stepped b = t.Matrix('B', Role::kInput, layout, m, n);
  const Stepped c = t.Matrix('C', Role::kUpdated, layout, m, n);
  t.Expect(k, [=](Reference& r) {
    (is_hermitian ? cblas_zhemm : cblas_zsymm)(
        Cblas(layout), Cblas(side), Cblas(triangle), m, n, r(alpha), r(a),
        Step(a), r(b), Step(b), r(beta), r(c), Step(c));
  });
  t.Call(instances, layout, side, triangle, m, n, alpha, a, b, beta, c);
}

// All of a rank-k update, and of a rank-2k update but B.
struct RankUpdate {
  RankUpdate(Trial& t, bool is_hermitian, bool has_real_alpha)
      : layout(t.AnyLayout()),
        triangle(t.AnyTriangle()),
        op(t.AnyTranspose()),
        n(t.Size()),
        k(t.Size()),
        alpha(has_real_alpha ? t.RealAlpha() : t.Alpha()),
        beta(is_hermitian ? t.RealBeta() : t.Beta()),
        a(t.Matrix('A', Role::kInput, layout, n, k, op)),
        c(t.Square('C', Role::kUpdated, layout, n, {triangle})),
        cblas_op(op == Transpose::kNo ? CblasNoTrans
                 : is_hermitian       ? CblasConjTrans
                                      : CblasTrans) {
    if (is_hermitian) Trial::MakeHermitian(c);
  }

  Layout layout;
  Triangle triangle;
  Transpose op;
  size_t n, k;
  Complex alpha, beta;
  Stepped a, c;
  CBLAS_TRANSPOSE cblas_op;
};

template <typename Instances>
void TryTriangular(Trial& t, Instances instances, bool solves) {
  const Layout layout = t.AnyLayout();
  const Side side = t.AnySide();
  const Part part = {t.AnyTriangle(), t.AnyDiagonal()};
  const Transpose op = t.AnyTranspose();
  const size_t m = t.Size(), n = t.Size(), k = side == Side::kLeft ? m : n;
  const Complex alpha = t.Alpha();
  const Stepped a = t.Square('A', Role::kInput, layout, k, part);
  if (solves) Trial::MakeWellConditioned(a, k);
  const Stepped b = t.Matrix('B', Role::kTransformed, layout, m, n);
  t.Expect(
      k + 1,
      [=](Reference& r) {
        (solves ? cblas_ztrsm : cblas_ztrmm)(
            Cblas(layout), Cblas(side), Cblas(part.triangle), Cblas(op),
            Cblas(part.diagonal), m, n, r(alpha), r(a), Step(a), r(b), Step(b));
      },
      solves ? Accuracy::kNormwise : Accuracy::kSumOfProducts);
  t.Call(instances, layout, side, part.triangle, op, part.diagonal, m, n, alpha,
         a, b);
}

}  // namespace

void TryGemm(Trial& t) {
  const GemmShape s(t);
  const Complex alpha = t.Alpha(), beta = t.Beta();
  const Stepped a = s.A(t), b = s.B(t), c = s.C(t);
  t.Expect(s.k, [=](Reference& r) { s.Multiply(r, alpha, a, b, beta, c); });
  t.Call(SDCZH(Gemm), s.layout, s.a_op, s.b_op, s.m, s.n, s.k, alpha, a, b,
         beta, c);
}

void TrySymm(Trial& t) { TrySymmetricProduct(t, SDCZH(Symm), false); }
void TryHemm(Trial& t) { TrySymmetricProduct(t, CZ(Hemm), true); }

void TrySyrk(Trial& t) {
  const RankUpdate u(t, /*is_hermitian=*/false, /*has_real_alpha=*/false);
  t.Expect(u.k, [=](Reference& r) {
    cblas_zsyrk(Cblas(u.layout), Cblas(u.triangle), u.cblas_op, u.n, u.k,
                r(u.alpha), r(u.a), Step(u.a), r(u.beta), r(u.c), Step(u.c));
  });
  t.Call(SDCZH(Syrk), u.layout, u.triangle, u.op, u.n, u.k, u.alpha, u.a,
         u.beta, u.c);
}

void TryHerk(Trial& t) {
  const RankUpdate u(t, /*is_hermitian=*/true, /*has_real_alpha=*/true);
  t.Expect(u.k, [=](Reference& r) {
    cblas_zherk(Cblas(u.layout), Cblas(u.triangle), u.cblas_op, u.n, u.k,
                r(u.alpha)->real(), r(u.a), Step(u.a), r(u.beta)->real(),
                r(u.c), Step(u.c));
  });
  t.Call(std::make_tuple(nullptr, nullptr, nullptr, Herk<float>, Herk<double>),
         u.layout, u.triangle, u.op, u.n, u.k, u.alpha, u.a, u.beta, u.c);
}

void TrySyr2k(Trial& t) {
  const RankUpdate u(t, /*is_hermitian=*/false, /*has_real_alpha=*/false);
  const Stepped b = t.Matrix('B', Role::kInput, u.layout, u.n, u.k, u.op);
  t.Expect(2 * u.k, [=](Reference& r) {
    cblas_zsyr2k(Cblas(u.layout), Cblas(u.triangle), u.cblas_op, u.n, u.k,
                 r(u.alpha), r(u.a), Step(u.a), r(b), Step(b), r(u.beta),
                 r(u.c), Step(u.c));
  });
  t.Call(SDCZH(Syr2k), u.layout, u.triangle, u.op, u.n, u.k, u.alpha, u.a, b,
         u.beta, u.c);
}

void TryHer2k(Trial& t) {
  const RankUpdate u(t, /*is_hermitian=*/true, /*has_real_alpha=*/false);
  const Stepped b = t.Matrix('B', Role::kInput, u.layout, u.n, u.k, u.op);
  t.Expect(2 * u.k, [=](Reference& r) {
    cblas_zher2k(Cblas(u.layout), Cblas(u.triangle), u.cblas_op, u.n, u.k,
                 r(u.alpha), r(u.a), Step(u.a), r(b), Step(b),
                 r(u.beta)->real(), r(u.c), Step(u.c));
  });
  t.Call(std::make_tuple(nullptr, nullptr, nullptr, Her2k<Float2, float>,
                         Her2k<Double2, double>),
         u.layout, u.triangle, u.op, u.n, u.k, u.alpha, u.a, b, u.beta, u.c);
}

void TryTrmm(Trial& t) { TryTriangular(t, SDCZH(Trmm), false); }
void TryTrsm(Trial& t) { TryTriangular(t, SDCZ(Trsm), true); }

void TryOmatcopy(Trial& t) {
  const Layout layout = t.AnyLayout();
  const Transpose op = t.AnyTranspose();
  const size_t m = t.Size(), n = t.Size();
  const Complex alpha = t.Alpha();
  const Stepped a = t.Matrix('A', Role::kInput, layout, m, n);
  const Stepped b = t.Matrix('B', Role::kOutput, layout, m, n, op);
  t.Expect(1, [=](Reference& r) {
    cblas_zomatcopy(Cblas(layout), Cblas(op), m, n,
                    reinterpret_cast<const double*>(r(alpha)),
                    reinterpret_cast<double*>(r(a)), Step(a),
                    reinterpret_cast<double*>(r(b)), Step(b));
  });
  t.Call(SDCZH(Omatcopy), layout, op, m, n, alpha, a, b);
}

void TryAxpyBatched(Trial& t) {
  const size_t n = t.Size(), count = 1 + t.Below(4);
  std::vector<Complex> alphas(count);
  for (Complex& alpha : alphas) alpha = t.Alpha();
  t.ImplyBetaOfOne();
  const Listed x = t.MakeListed(t.Vector('X', Role::kInput, n), count);
  const Listed y = t.MakeListed(t.Vector('Y', Role::kUpdated, n), count);
  t.Expect(1, [=](Reference& r) {
    for (size_t i = 0; i < count; ++i) {
      cblas_zaxpy(n, r(alphas[i]), r(x, i), Step(x), r(y, i), Step(y));
    }
  });
  t.Call(SDCZH(AxpyBatched), n, alphas, x, y, BatchCount{count});
}

void TryGemmBatched(Trial& t) {
  const GemmShape s(t);
  const size_t count = 1 + t.Below(4);
  std::vector<Complex> alphas(count), betas(count);
  for (Complex& alpha : alphas) alpha = t.Alpha();
  for (Complex& beta : betas) beta = t.Beta();
  const Listed a = t.MakeListed(s.A(t), count), b = t.MakeListed(s.B(t), count),
               c = t.MakeListed(s.C(t), count);
  a.operand->min_step = b.operand->min_step = 0;
  t.Expect(s.k, [=](Reference& r) {
    for (size_t i = 0; i < count; ++i) {
      s.Multiply(r, alphas[i], a, b, betas[i], c, i);
    }
  });
  t.Call(SDCZH(GemmBatched), s.layout, s.a_op, s.b_op, s.m, s.n, s.k, alphas, a,
         b, betas, c, BatchCount{count});
}

void TryGemmStridedBatched(Trial& t) {
  const GemmShape s(t);
  const size_t count = 2 + t.Below(3);
  const Complex alpha = t.Alpha(), beta = t.Beta();
  const Strided a = t.MakeStrided(s.A(t), count),
                b = t.MakeStrided(s.B(t), count),
                c = t.MakeStrided(s.C(t), count);
  t.Expect(s.k, [=](Reference& r) {
    for (size_t i = 0; i < count; ++i) s.Multiply(r, alpha, a, b, beta, c, i);
  });
  t.Call(SDCZH(GemmStridedBatched), s.layout, s.a_op, s.b_op, s.m, s.n, s.k,
         alpha, a, b, beta, c, BatchCount{count});
}

}  // namespace clblast::testing
