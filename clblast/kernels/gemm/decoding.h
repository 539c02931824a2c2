// For variants that read A through common/decode.cl, and so in place whatever
// its type. They serve a large A and few columns, where a converted copy would
// take longer than the product.

#ifndef CLBLAST_KERNELS_GEMM_DECODING_H_
#define CLBLAST_KERNELS_GEMM_DECODING_H_

#include "clblast/kernels/gemm/variant.h"

namespace clblast::internal {

constexpr GemmVariant::Traits DecodingTraits(Figures::Rate rate) {
  return {GemmVariant::Role::kSpecialist, rate, std::nullopt, /*decodes=*/true};
}

// Whether a variant may offer kernels for it.
inline bool MayDecode(const GemmTarget& target) {
  return target.type.accumulator() == kSingle &&
         target.level != FallbackLevel::kMinimal;
}

// Sgemm is left to the variants that are made for floats.
inline bool CanDecode(const GemmProblem& problem) {
  const auto& [alpha, a, b, beta, c, batch_count, fusion] = problem;
  const bool is_sgemm = a.type == kSingle && b.type == kSingle && !fusion;
  return a.column_stride == 1 && !b.type.has_blocks() && !is_sgemm &&
         problem.HasGeneralOperands() && c.structure.IsGeneral() &&
         !alpha.Is(0) && problem.k() <= kGiB;
}

// For matrix instructions on a `type` of 16 bits. B must have it, and A must be
// one that may be rounded to it, and that decode.cl reads in whole runs.
inline bool CanDecodeTo(DataType type, const GemmProblem& problem) {
  const MatrixView& a = problem.a;
  return CanDecode(problem) && problem.b.type == type &&
         (a.type.has_blocks() ||
          (a.type.bytes() == 1 && a.batch_table == kNoTable &&
           (a.offset | a.row_stride | a.batch_stride | a.columns) % 16 == 0));
}

inline ProgramTypes DecodingTypes(const GemmProblem& problem) {
  ProgramTypes types = problem.types();
  types.decoded = problem.a.type;
  return types;
}

// With so many of a square product's columns, and A along k.
inline GemmProblem FewColumnsOf(GemmProblem square, Index columns) {
  square.a = square.a.Transposed();
  square.b.columns = square.c.columns = columns;
  return square;
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_DECODING_H_
