#include "clblast/kernels/gemm/matmul.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/gemm/tiling.h"
#include "clblast/kernels/pack/convert.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

// Floats hold every sum of so many products of int8.
constexpr Index kExactDepth = 1024;
// The lines of a copy are multiples of this, and so aligned.
constexpr Index kLine = 16;

bool HasMatrixInstruction(const DeviceInfo& device, DataType type) {
  return std::any_of(
      device.matrix_instructions.begin(), device.matrix_instructions.end(),
      [&](const MatrixInstruction& one) { return one.input == type->name; });
}

// The problem, or its transpose, with no fusion if it needs none.
GemmProblem Oriented(GemmProblem problem, const Fusion& fusion,
                     bool transposes) {
  const bool is_usual = IsUsualEpilogue(fusion, problem.c);
  problem.fusion = FusionView(&fusion);
  if (transposes) problem = problem.Transposed();
  if (is_usual && problem.c.row_stride == 1) problem.fusion = {};
  return problem;
}

bool IsReady(const MatrixView& operand, DataType type) {
  return operand.type == type && operand.HasLeadingDimension();
}

// Where a converted operand goes. It lies as the operand does, in lines that
// asynchronous copies can read.
MatrixView CopyLike(const MatrixView& operand, DataType type, Index entries) {
  if (operand.column_stride == 1 && operand.row_stride != 1) {
    return CopyLike(operand.Transposed(), type, entries).Transposed();
  }
  MatrixView copy = ColumnMajor(Buffer::Scratch(), type, 0, operand.rows,
                                operand.columns, RoundUp(operand.rows, kLine));
  if (entries > 1) copy.batch_stride = copy.column_stride * copy.columns;
  return copy;
}

// One way to do a product: which operands are converted first, and then what.
struct Way {
  GemmProblem problem;
  DataType type;
  bool converts_a, converts_b;
  // Only kernels that decode take operands that are not both ready.
  bool decodes;
};

GemmChoice Choose(const Planner& planner, const Way& way,
                  const GemmProblem& problem) {
  if (!way.decodes) return ChooseGemm(planner, problem);
  GemmChoice best = {nullptr, kNever};
  for (const GemmKernelPtr& kernel : planner.parameters.gemm.kernels) {
    if (!kernel->variant().traits.decodes) continue;
    const double seconds = kernel->Seconds(planner, problem);
    if (seconds < best.seconds) best = {kernel.get(), seconds};
  }
  return best;
}

// Puts a copy in the place of each operand that the way converts, after
// `fill` has seen both.
void ReplaceOperands(
    const Way& way, GemmProblem& problem,
    absl::FunctionRef<void(const MatrixView&, MatrixView&, Index entries)>
        fill) {
  for (const auto& [converts, operand] :
       {std::pair(way.converts_a, &problem.a), {way.converts_b, &problem.b}}) {
    if (!converts) continue;
    const Index entries = problem.DistinctEntries(*operand);
    MatrixView like = *operand;
    if (way.decodes) like.row_stride = 1;  // Those kernels want B along k.
    MatrixView copy = CopyLike(like, way.type, entries);
    fill(*operand, copy, entries);
    *operand = copy;
  }
}

// Its time is with the conversions.
GemmChoice Estimate(const Planner& planner, const Way& way) {
  GemmProblem problem = way.problem;
  double conversions = 0;
  ReplaceOperands(
      way, problem, [&](const MatrixView& operand, MatrixView&, Index entries) {
        conversions += CopySeconds(planner, operand, entries, way.type.bytes());
      });
  GemmChoice choice = Choose(planner, way, problem);
  choice.seconds += conversions;
  return choice;
}

void AppendWithConversions(const Planner& planner, const Way& way) {
  // Chunks are of whole blocks and lines, and leave half of the scratch.
  const GemmProblem& whole = way.problem;
  const Index depth =
      std::max({kLine, whole.a.type->block_length, whole.b.type->block_length});
  Tiling tiling = {kLine,
                   kLine,
                   depth,
                   /*group_size=*/1,
                   /*tasks_to_fill=*/1,
                   /*min_split_k=*/1,
                   2 * way.type.bytes()};
  tiling.always_cuts_k = true;
  ForEachChunk(planner, whole, tiling, [&](GemmProblem chunk) {
    ReplaceOperands(
        way, chunk,
        [&](const MatrixView& operand, MatrixView& copy, Index entries) {
          const Index elements = std::max(copy.rows * copy.row_stride,
                                          copy.columns * copy.column_stride);
          copy.offset = planner.plan.AllocateScratch(elements * entries,
                                                     way.type.bytes());
          AppendConvert(planner, operand, copy, entries);
        });
    Choose(planner, way, chunk).kernel->Append(planner, chunk);
  });
}

// Each layer's sums are exact, and are added to C as integers.
void AppendInExactLayers(const Planner& planner, const GemmProblem& problem,
                         const Fusion& fusion, DataType type) {
  for (Index p = 0; p < problem.k(); p += kExactDepth) {
    Fusion own = p + kExactDepth < problem.k() ? Fusion() : fusion;
    own.terms[FusionKind::kAddend] =
        p == 0 ? fusion.terms[FusionKind::kAddend] : problem.c;
    AppendMatmul(planner, problem.Layer(p, kExactDepth), own, type);
  }
}

}  // namespace

bool IsUsualEpilogue(const Fusion& fusion, const MatrixView& c) {
  const auto& [row_scale, column_scale, addend, bias] = fusion.terms;
  const bool adds_another =
      addend &&
      (addend->buffer.handle != c.buffer.handle || addend->type != c.type ||
       std::memcmp(&addend->layout(), &c.layout(), sizeof(MatrixLayout)) != 0);
  return !row_scale && !column_scale && !bias && !adds_another &&
         fusion.activation == Activation::kNone && c.type != kInt32;
}

DataType CommonType(const DeviceInfo& device, DataType a, DataType b,
                    DataType result, bool may_round) {
  if (a.accumulator() != kSingle) return a;
  if (result == kInt32) return kInt8;
  const auto is_16_bit = [](DataType type) {
    return type == kHalf || type == kBfloat16;
  };
  if (is_16_bit(a) && is_16_bit(b)) return a == b ? a : kSingle;
  if (a == kSingle || b == kSingle) {
    const DataType other = a == kSingle ? b : a;
    // Of the two, bfloat16 has a float's range.
    const DataType narrow = is_16_bit(other) ? other : kBfloat16;
    return may_round && other != kSingle && HasMatrixInstruction(device, narrow)
               ? narrow
               : kSingle;
  }
  if (is_16_bit(a) || is_16_bit(b)) return is_16_bit(a) ? a : b;
  if (a.bytes() > 1 || b.bytes() > 1) return kSingle;
  // Half holds every number of one byte.
  const bool gains_by_half =
      HasMatrixInstruction(device, kHalf) && !HasMatrixInstruction(device, a);
  return a == b && !gains_by_half ? a : kHalf;
}

void AppendMatmul(const Planner& planner, const GemmProblem& problem,
                  const Fusion& fusion, DataType common_type) {
  const MatrixView& c = problem.c;
  const GemmProblem by_columns =
      Oriented(problem, fusion, c.column_stride < c.row_stride);
  // What is decoded comes first.
  const GemmProblem tall =
      Oriented(problem, fusion,
               problem.b.type.has_blocks() ||
                   (!problem.a.type.has_blocks() && problem.n() > problem.m()));
  const DataType type = common_type;
  const Way ways[] = {{by_columns, type, !IsReady(by_columns.a, type),
                       !IsReady(by_columns.b, type), /*decodes=*/false},
                      {tall, type, false, false, /*decodes=*/true},
                      {tall, type, false, true, /*decodes=*/true}};
  const Way* best = nullptr;
  GemmChoice least = {};
  for (const Way& way : ways) {
    const GemmChoice choice = Estimate(planner, way);
    if (best != nullptr && choice.seconds >= least.seconds) continue;
    best = &way;
    least = choice;
  }

  const bool converts = best->converts_a || best->converts_b;
  if (c.type == kInt32 && problem.k() > kExactDepth &&
      (converts || !least.kernel->variant().traits.sums_integers)) {
    AppendInExactLayers(planner, problem, fusion, type);
  } else if (converts) {
    AppendWithConversions(planner, *best);
  } else {
    least.kernel->Append(planner, best->problem);
  }
}

}  // namespace clblast::internal
