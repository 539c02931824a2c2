#include <algorithm>
#include <array>
#include <cmath>

#include "testing/harness/cblas_options.h"
#include "testing/harness/comparison.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

double* RealPart(Complex* value) { return reinterpret_cast<double*>(value); }

// (x, y) = (h11 x + h12 y, h21 x + h22 y)
void ExpectTransformed(Trial& t, size_t n, Stepped x, Stepped y, Complex h11,
                       Complex h12, Complex h21, Complex h22) {
  t.Expect(2, [=](Reference& r) {
    const Complex h[] = {*r(h11), *r(h12), *r(h21), *r(h22)};
    for (size_t i = 0; i < n; ++i) {
      Complex& first = r(x)[i * Step(x)];
      Complex& second = r(y)[i * Step(y)];
      std::tie(first, second) =
          std::pair(h[0] * first + h[1] * second, h[2] * first + h[3] * second);
    }
  });
}

template <typename Instances>
void TryDotProduct(Trial& t, Instances instances,
                   decltype(cblas_zdotu_sub) reference) {
  const size_t n = t.Size();
  const Plain dot = t.Array('S', Role::kOutput, 1);
  const Stepped x = t.Vector('X', Role::kInput, n);
  const Stepped y = t.Vector('Y', Role::kInput, n);
  t.Expect(n, [=](Reference& r) {
    reference(n, r(x), Step(x), r(y), Step(y), r(dot));
  });
  t.Call(instances, n, dot, x, y);
}

// The result is the position of the first element with the largest key.
template <typename Instances>
void TryPosition(Trial& t, Instances instances, bool keeps_real_sign,
                 double direction) {
  const size_t n = t.Size();
  const Plain position = t.IndexResult();
  const Stepped x = t.Vector('X', Role::kInput, n);
  const Precision precision = t.precision();
  t.Expect(1, [=](Reference& r) {
    std::vector<double> keys;
    for (size_t i = 0; i < n; ++i) {
      const Complex value = r(x)[i * Step(x)];
      const bool is_signed = keeps_real_sign && !IsComplex(precision);
      keys.push_back(
          direction *
          (is_signed ? value : Round(precision, Magnitude(value))).real());
    }
    *r(position) = std::max_element(keys.begin(), keys.end()) - keys.begin();
  });
  t.Call(instances, n, position, x);
}

}  // namespace

void TryRotg(Trial& t) {
  const Plain a = t.Array('S', Role::kUpdated, 1);
  const Plain b = t.Array('S', Role::kUpdated, 1);
  const Plain c = t.Array('S', Role::kOutput, 1);
  const Plain s = t.Array('S', Role::kOutput, 1);
  t.Expect(
      4,
      [=](Reference& r) {
        cblas_drotg(RealPart(r(a)), RealPart(r(b)), RealPart(r(c)),
                    RealPart(r(s)));
      },
      Accuracy::kNormwise);
  t.Call(SD(Rotg), a, b, c, s);
}

void TryRotmg(Trial& t) {
  const Plain d1 = t.Scalars(Role::kUpdated, {1 + std::abs(t.Value().real())});
  const Plain d2 = t.Scalars(Role::kUpdated, {1 + std::abs(t.Value().real())});
  const Plain x = t.Scalars(Role::kUpdated, {t.Value().real() + 3.5});
  const Plain y = t.Scalars(Role::kInput, {t.Value().real() - 3.25});
  const Plain h = t.Array('S', Role::kUpdated, 5);
  t.Expect(
      8,
      [=](Reference& r) {
        std::array<double, 5> results = {};
        std::transform(r(h), r(h) + 5, results.begin(),
                       [](Complex value) { return value.real(); });
        cblas_drotmg(RealPart(r(d1)), RealPart(r(d2)), RealPart(r(x)),
                     r(y)->real(), results.data());
        std::copy(results.begin(), results.end(), r(h));
      },
      Accuracy::kNormwise);
  t.Call(SD(Rotmg), d1, d2, x, y, h);
}

void TryRot(Trial& t) {
  const size_t n = t.Size();
  const Complex cos = t.Value(), sin = t.Value();
  const Stepped x = t.Vector('X', Role::kUpdated, n);
  const Stepped y = t.Vector('Y', Role::kUpdated, n);
  ExpectTransformed(t, n, x, y, cos, sin, -sin, cos);
  t.Call(SD(Rot), n, x, y, cos, sin);
}

void TryRotm(Trial& t) {
  const double flag = t.Choose({-2, -1, 0, 1});
  const size_t n = t.Size();
  const double h11 = t.Value().real(), h21 = t.Value().real(),
               h12 = t.Value().real(), h22 = t.Value().real();
  const Stepped x = t.Vector('X', Role::kUpdated, n);
  const Stepped y = t.Vector('Y', Role::kUpdated, n);
  const Plain h = t.Scalars(Role::kInput, {flag, h11, h21, h12, h22});
  if (flag == -2) ExpectTransformed(t, n, x, y, 1, 0, 0, 1);
  if (flag == -1) ExpectTransformed(t, n, x, y, h11, h12, h21, h22);
  if (flag == 0) ExpectTransformed(t, n, x, y, 1, h12, h21, 1);
  if (flag == 1) ExpectTransformed(t, n, x, y, h11, 1, -1, h22);
  t.Call(SD(Rotm), n, x, y, h);
}

void TrySwap(Trial& t) {
  const size_t n = t.Size();
  const Stepped x = t.Vector('X', Role::kUpdated, n);
  const Stepped y = t.Vector('Y', Role::kUpdated, n);
  t.Expect(0,
           [=](Reference& r) { cblas_zswap(n, r(x), Step(x), r(y), Step(y)); });
  t.Call(SDCZH(Swap), n, x, y);
}

void TryScal(Trial& t) {
  const size_t n = t.Size();
  const Complex alpha = t.Alpha();
  const Stepped x = t.Vector('X', Role::kUpdated, n);
  t.Expect(1, [=](Reference& r) { cblas_zscal(n, r(alpha), r(x), Step(x)); });
  t.Call(SDCZH(Scal), n, alpha, x);
}

void TryCopy(Trial& t) {
  const size_t n = t.Size();
  const Stepped x = t.Vector('X', Role::kInput, n);
  const Stepped y = t.Vector('Y', Role::kOutput, n);
  t.Expect(0,
           [=](Reference& r) { cblas_zcopy(n, r(x), Step(x), r(y), Step(y)); });
  t.Call(SDCZH(Copy), n, x, y);
}

void TryAxpy(Trial& t) {
  const size_t n = t.Size();
  const Complex alpha = t.Alpha();
  t.ImplyBetaOfOne();
  const Stepped x = t.Vector('X', Role::kInput, n);
  const Stepped y = t.Vector('Y', Role::kUpdated, n);
  t.Expect(1, [=](Reference& r) {
    cblas_zaxpy(n, r(alpha), r(x), Step(x), r(y), Step(y));
  });
  t.Call(SDCZH(Axpy), n, alpha, x, y);
}

void TryHad(Trial& t) {
  const size_t n = t.Size();
  const Complex alpha = t.Alpha(), beta = t.Beta();
  const Stepped x = t.Vector('X', Role::kInput, n);
  const Stepped y = t.Vector('Y', Role::kInput, n);
  const Stepped z = t.Vector('Z', Role::kUpdated, n);
  t.Expect(2, [=](Reference& r) {
    const Complex a = *r(alpha), b = *r(beta);
    for (size_t i = 0; i < n; ++i) {
      r(z)[i * Step(z)] =
          a * r(x)[i * Step(x)] * r(y)[i * Step(y)] + b * r(z)[i * Step(z)];
    }
  });
  t.Call(SDCZH(Had), n, alpha, x, y, beta, z);
}

void TryDot(Trial& t) {
  TryDotProduct(t, TWINS(Dot, Dotu<Float2>, Dotu<Double2>), cblas_zdotu_sub);
}

void TryDotc(Trial& t) { TryDotProduct(t, CZ(Dotc), cblas_zdotc_sub); }

void TryNrm2(Trial& t) {
  const size_t n = t.Size();
  const Plain norm = t.RealResult();
  const Stepped x = t.Vector('X', Role::kInput, n);
  t.Expect(
      n, [=](Reference& r) { *r(norm) = cblas_dznrm2(n, r(x), Step(x)); },
      Accuracy::kRounded);
  t.Call(SDCZH(Nrm2), n, norm, x);
}

void TryAsum(Trial& t) {
  const size_t n = t.Size();
  const Plain sum = t.RealResult();
  const Stepped x = t.Vector('X', Role::kInput, n);
  t.Expect(n, [=](Reference& r) {
    double total = 0;
    for (size_t i = 0; i < n; ++i) total += Magnitude(r(x)[i * Step(x)]);
    *r(sum) = total;
  });
  t.Call(SDCZH(Asum), n, sum, x);
}

void TrySum(Trial& t) {
  const size_t n = t.Size();
  const Plain sum = t.Array('S', Role::kOutput, 1);
  const Stepped x = t.Vector('X', Role::kInput, n);
  t.Expect(n, [=](Reference& r) {
    Complex total = 0;
    for (size_t i = 0; i < n; ++i) total += r(x)[i * Step(x)];
    *r(sum) = total;
  });
  t.Call(SDCZH(Sum), n, sum, x);
}

void TryAmax(Trial& t) { TryPosition(t, SDCZH(Amax), false, 1); }
void TryAmin(Trial& t) { TryPosition(t, SDCZH(Amin), false, -1); }
void TryMax(Trial& t) { TryPosition(t, SDCZH(Max), true, 1); }
void TryMin(Trial& t) { TryPosition(t, SDCZH(Min), true, -1); }

}  // namespace clblast::testing
