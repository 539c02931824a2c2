#include <algorithm>
#include <utility>

#include "testing/harness/cblas_options.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

// From a lone diagonal to more than the matrix has.
size_t BandWidth(Trial& t) { return t.Below(3) == 0 ? t.Size() : t.Below(4); }

// The options and the size that routines on one triangle begin with.
struct Square {
  explicit Square(Trial& t)
      : layout(t.AnyLayout()), triangle(t.AnyTriangle()), n(t.Size()) {}

  Stepped Dense(Trial& t, Role role,
                Diagonal diagonal = Diagonal::kNonUnit) const {
    return t.Square('A', role, layout, n, {triangle, diagonal});
  }
  Stepped Band(Trial& t, size_t k,
               Diagonal diagonal = Diagonal::kNonUnit) const {
    const bool is_lower = triangle == Triangle::kLower;
    return t.Band(layout, n, n, is_lower ? k : 0, is_lower ? 0 : k, diagonal);
  }
  Plain Packed(Trial& t, Role role,
               Diagonal diagonal = Diagonal::kNonUnit) const {
    return t.Packed(role, layout, n, {triangle, diagonal});
  }

  Layout layout;
  Triangle triangle;
  size_t n;
};

// The scalars and vectors of y = alpha A x + beta y.
struct Product {
  Product(Trial& t, size_t rows, size_t columns)
      : alpha(t.Alpha()),
        beta(t.Beta()),
        x(t.Vector('X', Role::kInput, columns)),
        y(t.Vector('Y', Role::kUpdated, rows)) {}

  Complex alpha;
  Complex beta;
  Stepped x;
  Stepped y;
};

// All of x = op(A) x or x = inverse(op(A)) x, but A.
struct InPlace : Square {
  InPlace(Trial& t, bool solves_for_x)
      : Square(t),
        op(t.AnyTranspose()),
        diagonal(t.AnyDiagonal()),
        x(t.Vector('X', Role::kTransformed, n)),
        solves(solves_for_x) {}

  void Expect(Trial& t, Passed a, size_t terms,
              std::function<void(Reference&)> reference) const {
    if (solves) Trial::MakeWellConditioned(a, terms);
    t.Expect(terms + 1, std::move(reference),
             solves ? Accuracy::kNormwise : Accuracy::kSumOfProducts);
  }

  Transpose op;
  Diagonal diagonal;
  Stepped x;
  bool solves;
};

template <typename Instances>
void TryDenseInPlace(Trial& t, Instances instances,
                     decltype(cblas_ztrmv) reference, bool solves) {
  const InPlace p(t, solves);
  const Stepped a = p.Dense(t, Role::kInput, p.diagonal);
  p.Expect(t, a, p.n, [=](Reference& r) {
    reference(Cblas(p.layout), Cblas(p.triangle), Cblas(p.op),
              Cblas(p.diagonal), p.n, r(a), Step(a), r(p.x), Step(p.x));
  });
  t.Call(instances, p.layout, p.triangle, p.op, p.diagonal, p.n, a, p.x);
}

template <typename Instances>
void TryBandInPlace(Trial& t, Instances instances,
                    decltype(cblas_ztbmv) reference, bool solves) {
  const InPlace p(t, solves);
  const size_t k = BandWidth(t);
  const Stepped a = p.Band(t, k, p.diagonal);
  p.Expect(t, a, k, [=](Reference& r) {
    reference(Cblas(p.layout), Cblas(p.triangle), Cblas(p.op),
              Cblas(p.diagonal), p.n, k, r(a), Step(a), r(p.x), Step(p.x));
  });
  t.Call(instances, p.layout, p.triangle, p.op, p.diagonal, p.n, MayBeZero{k},
         a, p.x);
}

template <typename Instances>
void TryPackedInPlace(Trial& t, Instances instances,
                      decltype(cblas_ztpmv) reference, bool solves) {
  const InPlace p(t, solves);
  const Plain a = p.Packed(t, Role::kInput, p.diagonal);
  p.Expect(t, a, p.n, [=](Reference& r) {
    reference(Cblas(p.layout), Cblas(p.triangle), Cblas(p.op),
              Cblas(p.diagonal), p.n, r(a), r(p.x), Step(p.x));
  });
  t.Call(instances, p.layout, p.triangle, p.op, p.diagonal, p.n, a, p.x);
}

template <typename Instances>
void TryGeneralUpdate(Trial& t, Instances instances,
                      decltype(cblas_zgeru) reference) {
  const Layout layout = t.AnyLayout();
  const size_t m = t.Size(), n = t.Size();
  const Complex alpha = t.Alpha();
  t.ImplyBetaOfOne();
  const Stepped x = t.Vector('X', Role::kInput, m);
  const Stepped y = t.Vector('Y', Role::kInput, n);
  const Stepped a = t.Matrix('A', Role::kUpdated, layout, m, n);
  t.Expect(2, [=](Reference& r) {
    reference(Cblas(layout), m, n, r(alpha), r(x), Step(x), r(y), Step(y), r(a),
              Step(a));
  });
  t.Call(instances, layout, m, n, alpha, x, y, a);
}

// The beginning of a Hermitian update.
struct Update : Square {
  Update(Trial& t, bool has_real_alpha)
      : Square(t),
        alpha(has_real_alpha ? t.RealAlpha() : t.Alpha()),
        x(t.Vector('X', Role::kInput, n)) {
    t.ImplyBetaOfOne();
  }

  Complex alpha;
  Stepped x;
};

}  // namespace

void TryGemv(Trial& t) {
  const Layout layout = t.AnyLayout();
  const Transpose op = t.AnyTranspose();
  const size_t m = t.Size(), n = t.Size();
  const Product p(t, op == Transpose::kNo ? m : n,
                  op == Transpose::kNo ? n : m);
  const Stepped a = t.Matrix('A', Role::kInput, layout, m, n);
  t.Expect(op == Transpose::kNo ? n : m, [=](Reference& r) {
    cblas_zgemv(Cblas(layout), Cblas(op), m, n, r(p.alpha), r(a), Step(a),
                r(p.x), Step(p.x), r(p.beta), r(p.y), Step(p.y));
  });
  t.Call(SDCZH(Gemv), layout, op, m, n, p.alpha, a, p.x, p.beta, p.y);
}

void TryGbmv(Trial& t) {
  const Layout layout = t.AnyLayout();
  const Transpose op = t.AnyTranspose();
  const size_t m = t.Size(), n = t.Size(), kl = BandWidth(t), ku = BandWidth(t);
  const Product p(t, op == Transpose::kNo ? m : n,
                  op == Transpose::kNo ? n : m);
  const Stepped a = t.Band(layout, m, n, kl, ku);
  t.Expect(kl + ku + 1, [=](Reference& r) {
    cblas_zgbmv(Cblas(layout), Cblas(op), m, n, kl, ku, r(p.alpha), r(a),
                Step(a), r(p.x), Step(p.x), r(p.beta), r(p.y), Step(p.y));
  });
  t.Call(SDCZH(Gbmv), layout, op, m, n, MayBeZero{kl}, MayBeZero{ku}, p.alpha,
         a, p.x, p.beta, p.y);
}

void TryHemv(Trial& t) {
  const Square s(t);
  const Product p(t, s.n, s.n);
  const Stepped a = s.Dense(t, Role::kInput);
  Trial::MakeHermitian(a);
  t.Expect(s.n, [=](Reference& r) {
    cblas_zhemv(Cblas(s.layout), Cblas(s.triangle), s.n, r(p.alpha), r(a),
                Step(a), r(p.x), Step(p.x), r(p.beta), r(p.y), Step(p.y));
  });
  t.Call(TWINS(Symv, Hemv<Float2>, Hemv<Double2>), s.layout, s.triangle, s.n,
         p.alpha, a, p.x, p.beta, p.y);
}

void TryHbmv(Trial& t) {
  const Square s(t);
  const size_t k = BandWidth(t);
  const Product p(t, s.n, s.n);
  const Stepped a = s.Band(t, k);
  Trial::MakeHermitian(a);
  t.Expect(2 * k + 1, [=](Reference& r) {
    cblas_zhbmv(Cblas(s.layout), Cblas(s.triangle), s.n, k, r(p.alpha), r(a),
                Step(a), r(p.x), Step(p.x), r(p.beta), r(p.y), Step(p.y));
  });
  t.Call(TWINS(Sbmv, Hbmv<Float2>, Hbmv<Double2>), s.layout, s.triangle, s.n,
         MayBeZero{k}, p.alpha, a, p.x, p.beta, p.y);
}

void TryHpmv(Trial& t) {
  const Square s(t);
  const Product p(t, s.n, s.n);
  const Plain a = s.Packed(t, Role::kInput);
  Trial::MakeHermitian(a);
  t.Expect(s.n, [=](Reference& r) {
    cblas_zhpmv(Cblas(s.layout), Cblas(s.triangle), s.n, r(p.alpha), r(a),
                r(p.x), Step(p.x), r(p.beta), r(p.y), Step(p.y));
  });
  t.Call(TWINS(Spmv, Hpmv<Float2>, Hpmv<Double2>), s.layout, s.triangle, s.n,
         p.alpha, a, p.x, p.beta, p.y);
}

void TryTrmv(Trial& t) { TryDenseInPlace(t, SDCZH(Trmv), cblas_ztrmv, false); }
void TryTbmv(Trial& t) { TryBandInPlace(t, SDCZH(Tbmv), cblas_ztbmv, false); }
void TryTpmv(Trial& t) { TryPackedInPlace(t, SDCZH(Tpmv), cblas_ztpmv, false); }
void TryTrsv(Trial& t) { TryDenseInPlace(t, SDCZ(Trsv), cblas_ztrsv, true); }
void TryTbsv(Trial& t) { TryBandInPlace(t, SDCZ(Tbsv), cblas_ztbsv, true); }
void TryTpsv(Trial& t) { TryPackedInPlace(t, SDCZ(Tpsv), cblas_ztpsv, true); }

void TryGer(Trial& t) {
  TryGeneralUpdate(t, TWINS(Ger, Geru<Float2>, Geru<Double2>), cblas_zgeru);
}
void TryGerc(Trial& t) { TryGeneralUpdate(t, CZ(Gerc), cblas_zgerc); }

void TryHer(Trial& t) {
  const Update u(t, /*has_real_alpha=*/true);
  const Stepped a = u.Dense(t, Role::kUpdated);
  Trial::MakeHermitian(a);
  t.Expect(2, [=](Reference& r) {
    cblas_zher(Cblas(u.layout), Cblas(u.triangle), u.n, r(u.alpha)->real(),
               r(u.x), Step(u.x), r(a), Step(a));
  });
  t.Call(TWINS(Syr, Her<float>, Her<double>), u.layout, u.triangle, u.n,
         u.alpha, u.x, a);
}

void TryHpr(Trial& t) {
  const Update u(t, /*has_real_alpha=*/true);
  const Plain a = u.Packed(t, Role::kUpdated);
  Trial::MakeHermitian(a);
  t.Expect(2, [=](Reference& r) {
    cblas_zhpr(Cblas(u.layout), Cblas(u.triangle), u.n, r(u.alpha)->real(),
               r(u.x), Step(u.x), r(a));
  });
  t.Call(TWINS(Spr, Hpr<float>, Hpr<double>), u.layout, u.triangle, u.n,
         u.alpha, u.x, a);
}

void TryHer2(Trial& t) {
  const Update u(t, /*has_real_alpha=*/false);
  const Stepped y = t.Vector('Y', Role::kInput, u.n);
  const Stepped a = u.Dense(t, Role::kUpdated);
  Trial::MakeHermitian(a);
  t.Expect(3, [=](Reference& r) {
    cblas_zher2(Cblas(u.layout), Cblas(u.triangle), u.n, r(u.alpha), r(u.x),
                Step(u.x), r(y), Step(y), r(a), Step(a));
  });
  t.Call(TWINS(Syr2, Her2<Float2>, Her2<Double2>), u.layout, u.triangle, u.n,
         u.alpha, u.x, y, a);
}

void TryHpr2(Trial& t) {
  const Update u(t, /*has_real_alpha=*/false);
  const Stepped y = t.Vector('Y', Role::kInput, u.n);
  const Plain a = u.Packed(t, Role::kUpdated);
  Trial::MakeHermitian(a);
  t.Expect(3, [=](Reference& r) {
    cblas_zhpr2(Cblas(u.layout), Cblas(u.triangle), u.n, r(u.alpha), r(u.x),
                Step(u.x), r(y), Step(y), r(a));
  });
  t.Call(TWINS(Spr2, Hpr2<Float2>, Hpr2<Double2>), u.layout, u.triangle, u.n,
         u.alpha, u.x, y, a);
}

}  // namespace clblast::testing
