#include "clblast/check/known_answers.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "clblast/kernels/gemm/variant.h"
#include "clblast/routines/routines.h"

namespace clblast::internal {
namespace {

using Buffers = Workload::Buffers;
using Operands = KnownAnswer::Operands;
using std::size_t;

constexpr Layout kColumns = Layout::kColMajor;
constexpr double kAlpha = 2, kBeta = -1;
// No tile or vector divides these, and each takes several work-groups.
constexpr size_t kLength = 100003, kM = 301, kN = 517;

template <typename Term>
Scalar Sum(size_t count, Term term) {
  Scalar sum = 0;
  for (size_t p = 0; p < count; ++p) sum += term(p);
  return sum;
}

Workload TunersWorkload(const char* kernel, const Shape& shape) {
  return WorkloadOf(kernel, shape, {kAlpha, kBeta});
}

std::vector<KnownAnswer> OnVectors() {
  return {
      {"Axpy", TunersWorkload("Xaxpy", {1, kLength}),
       [](const Operands& x, size_t i) { return kAlpha * x.a[i] + x.c[i]; }},
      {"Dot", TunersWorkload("Xdot", {1, kLength}),
       [](const Operands& x, size_t) {
         return Sum(kLength, [&](size_t p) { return x.a[p] * x.b[p]; });
       }}};
}

// c = alpha A b + beta c, where `element` gives A's (i, j).
template <typename Element>
KnownAnswer Matvec(const char* name, const Workload& workload, size_t columns,
                   Element element) {
  return {name, workload, [=](const Operands& x, size_t i) {
            const auto term = [&](size_t j) {
              return element(x.a, i, j) * x.b[j];
            };
            return kAlpha * Sum(columns, term) + kBeta * x.c[i];
          }};
}

std::vector<KnownAnswer> OnMatricesAndVectors() {
  constexpr size_t kBand = Workload::kBandWidth;
  const Workload hermitian = {
      {kN * kN, kN, kN}, [](const Planner& p, const Buffers& x) {
        return PlanHemv(p, kColumns, Triangle::kLower, kN, kAlpha, {x.a, 0, kN},
                        {x.b, 0, 1}, kBeta, {x.c, 0, 1});
      }};
  const Workload triangular = {
      {kN * kN, 1, kN}, [](const Planner& p, const Buffers& x) {
        return PlanTrmv(p, kColumns, Triangle::kLower, Transpose::kNo,
                        Diagonal::kNonUnit, kN, {x.a, 0, kN}, {x.c, 0, 1});
      }};
  return {Matvec("Gemv by columns", TunersWorkload("XgemvFast", {kM, kN}), kN,
                 [](const HostOperand& a, size_t i, size_t j) {
                   return a[i + j * kM];
                 }),
          Matvec("Gemv by rows", TunersWorkload("XgemvFastRot", {kM, kN}), kN,
                 [](const HostOperand& a, size_t i, size_t j) {
                   return a[i * kN + j];
                 }),
          Matvec("Gbmv", TunersWorkload("Xgemv", {kM, kN}), kN,
                 [](const HostOperand& a, size_t i, size_t j) {
                   const bool is_stored = i <= j + kBand && j <= i + kBand;
                   return is_stored ? a[kBand + i + 2 * kBand * j] : 0;
                 }),
          Matvec("Symv or Hemv", hermitian, kN,
                 [](const HostOperand& a, size_t i, size_t j) -> Scalar {
                   if (i == j) return a[i + j * kN].real();
                   return i > j ? a[i + j * kN] : std::conj(a[j + i * kN]);
                 }),
          {"Trmv", triangular,
           [](const Operands& x, size_t i) {
             return Sum(i + 1,
                        [&](size_t j) { return x.a[i + j * kN] * x.c[j]; });
           }},
          {"Ger", TunersWorkload("Xger", {kM, kN}),
           [](const Operands& x, size_t e) {
             return x.c[e] + kAlpha * x.a[e % kM] * x.b[e / kM];
           }}};
}

std::vector<KnownAnswer> Copies() {
  return {{"Omatcopy", TunersWorkload("Copy", {kM, kN}),
           [](const Operands& x, size_t e) { return kAlpha * x.a[e]; }},
          {"Omatcopy transposed", TunersWorkload("Transpose", {kM, kN}),
           [](const Operands& x, size_t e) {
             return kAlpha * x.a[e / kN + e % kN * kM];
           }}};
}

// With these triangles, the unknowns that others depend on are as in c.
std::vector<KnownAnswer> Solves() {
  const auto unknown = [](const Operands& x, size_t e) {
    const size_t i = e % kM;
    return x.c[e] -
           Sum(i, [&](size_t j) { return x.a[i + j * kM] * x.c[e - i + j]; });
  };
  return {{"Trsv", TunersWorkload("TrsvRoutine", {1, kM}), unknown},
          {"Trsm", TunersWorkload("Invert", {45, kM}), unknown}};
}

// By `kernel`, unless it declines the product.
KnownAnswer Product(const Shape& shape, Transpose both,
                    const GemmKernelPtr& kernel) {
  const size_t m = shape.m, n = shape.n, k = shape.k;
  const bool is_turned = both != Transpose::kNo;
  const auto plan = [=](const Planner& p, const Buffers& x) {
    return PlanGemm({p.device, WithOnly(kernel, p.parameters), p.plan},
                    kColumns, both, both, m, n, k, kAlpha,
                    {x.a, 0, is_turned ? k : m}, {x.b, 0, is_turned ? n : k},
                    kBeta, {x.c, 0, m});
  };
  return {absl::StrFormat("Gemm %s %dx%dx%d", is_turned ? "TT" : "NN", m, n, k),
          {{1.0 * m * k, 1.0 * k * n, 1.0 * m * n}, plan},
          [=](const Operands& x, size_t e) {
            const size_t i = e % m, j = e / m;
            const auto term = [&](size_t p) {
              return is_turned ? x.a[p + i * k] * x.b[j + p * n]
                               : x.a[i + p * m] * x.b[p + j * k];
            };
            return kAlpha * Sum(k, term) + kBeta * x.c[e];
          }};
}

// Each kernel gets ragged tiles, whole ones, a few columns, and split-K.
std::vector<KnownAnswer> Products(const Parameters& parameters) {
  std::vector<KnownAnswer> answers;
  for (const GemmKernelPtr& kernel : KernelsOf(parameters)) {
    if (kernel->variant().traits.decodes) continue;
    answers.push_back(Product({259, 133, 131}, Transpose::kNo, kernel));
    answers.push_back(Product({256, 128, 128}, Transpose::kYes, kernel));
    answers.push_back(Product({301, 5, 7}, Transpose::kNo, kernel));
    answers.push_back(Product({40, 24, 4104}, Transpose::kNo, kernel));
    // Some take only two columns, or up to four.
    if (kernel->variant().traits.role == GemmVariant::Role::kSpecialist) {
      answers.push_back(Product({301, 2, 259}, Transpose::kNo, kernel));
      answers.push_back(Product({3, 133, 1100}, Transpose::kNo, kernel));
    }
  }
  return answers;
}

}  // namespace

std::vector<GemmKernelPtr> KernelsOf(const Parameters& parameters) {
  std::vector<GemmKernelPtr> kernels = parameters.gemm.kernels;
  kernels.push_back(parameters.gemm.direct);
  return kernels;
}

Parameters WithOnly(const GemmKernelPtr& kernel, Parameters parameters) {
  const std::vector<GemmKernelPtr> own = KernelsOf(parameters);
  if (std::count(own.begin(), own.end(), kernel) > 0) {
    parameters.gemm.kernels = {parameters.gemm.direct = kernel};
    parameters.gemm.min_indirect_size.reset();
  }
  return parameters;
}

std::vector<KnownAnswer> KnownAnswers(const Parameters& parameters,
                                      DataType type) {
  std::vector<KnownAnswer> all;
  for (const std::vector<KnownAnswer>& some :
       {OnVectors(), OnMatricesAndVectors(), Copies(), Products(parameters),
        type.is_converted() ? std::vector<KnownAnswer>() : Solves()}) {
    all.insert(all.end(), some.begin(), some.end());
  }
  return all;
}

}  // namespace clblast::internal
