// Each routine's arguments, in the order that all the libraries share. A
// library's dialect spells each of them in its own way, or leaves it out.

#ifndef CLBLAST_BENCHMARKS_LIBRARIES_SIGNATURES_H_
#define CLBLAST_BENCHMARKS_LIBRARIES_SIGNATURES_H_

#include <cstddef>
#include <stdexcept>
#include <string>

#include "benchmarks/common/routines.h"
#include "benchmarks/libraries/library.h"

namespace clblast::benchmarks {

struct Factor {  // Alpha or beta.
  bool is_one;
};
struct Vector {
  Slot slot;
};
struct Matrix {
  Slot slot;
  size_t ld;
};
struct Batch {
  Matrix first;
  size_t stride;
};
struct BatchCount {
  size_t count;
};
// The one number in kOut. The libraries disagree about its place.
struct ResultFirst {};
struct ResultLast {};
// TRMM's B again, for a library that can write the product elsewhere.
struct Destination {
  Matrix matrix;
};

template <typename Dialect>
Call Bind(const Problem& p, const Dialect& bind) {
  const Equation equation = p.equation();
  const auto matrix = [&](Slot slot) {
    return Matrix{slot, equation.Operand(slot).ld()};
  };
  const auto batch = [&](Slot slot) {
    return Batch{matrix(slot), equation.Operand(slot).elements()};
  };
  const Layout layout = Layout::kColMajor;
  const Transpose a_op = p.a_transposed ? Transpose::kYes : Transpose::kNo;
  const Transpose b_op = p.b_transposed ? Transpose::kYes : Transpose::kNo;
  const Side side = p.right ? Side::kRight : Side::kLeft;
  const Triangle triangle = p.upper ? Triangle::kUpper : Triangle::kLower;
  const Diagonal diagonal = Diagonal::kNonUnit;
  const Factor alpha = {true}, beta = {false};
  const Matrix a = matrix(kA), b = matrix(kB), c = matrix(kOut);
  const Vector u = {kA}, x = {kB}, y = {kOut};

  switch (p.routine->kind) {
    case Kind::kGemm:
      return bind(layout, a_op, b_op, p.m, p.n, p.k, alpha, a, b, beta, c);
    case Kind::kGemmBatched:
      return bind(layout, a_op, b_op, p.m, p.n, p.k, alpha, batch(kA),
                  batch(kB), beta, batch(kOut), BatchCount{p.batch});
    case Kind::kSymm:
      return bind(layout, side, triangle, p.m, p.n, alpha, a, b, beta, c);
    case Kind::kSyrk:
      return bind(layout, triangle, a_op, p.n, p.k, alpha, a, beta, c);
    case Kind::kTrmm:
      return bind(layout, side, triangle, a_op, diagonal, p.m, p.n, alpha, a, c,
                  Destination{c});
    case Kind::kTrsm:
      return bind(layout, side, triangle, a_op, diagonal, p.m, p.n, alpha, a,
                  c);
    case Kind::kGemv:
      return bind(layout, a_op, p.m, p.n, alpha, a, x, beta, y);
    case Kind::kSymv:
      return bind(layout, triangle, p.m, alpha, a, x, beta, y);
    case Kind::kTrmv:
    case Kind::kTrsv:
      return bind(layout, triangle, a_op, diagonal, p.m, a, y);
    case Kind::kGer:
      return bind(layout, p.m, p.n, alpha, u, x, c);
    case Kind::kAxpy:
      return bind(p.m, alpha, u, y);
    case Kind::kDot:
      return bind(p.m, ResultFirst{}, u, x, ResultLast{});
    case Kind::kNrm2:
      return bind(p.m, ResultFirst{}, u, ResultLast{});
    case Kind::kMatmul:
    case Kind::kPotrf:
    case Kind::kPotrfBatched:
    case Kind::kGetrf:
    case Kind::kGetrfBatched:
    case Kind::kGeqrf:
      throw std::runtime_error(std::string("has no ") + p.routine->name);
  }
  throw std::logic_error("a routine has no signature");
}

// Whether the routine's result is one number.
inline bool IsReduction(const Problem& p) {
  return p.routine->kind == Kind::kDot || p.routine->kind == Kind::kNrm2;
}

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_LIBRARIES_SIGNATURES_H_
