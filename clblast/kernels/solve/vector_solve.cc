#include <algorithm>

#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/solve/halves.h"
#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kBand = {"solve/vector_band",
#include "clblast/kernels/solve/vector_band.cl.inc"
                                 ,
                                 {"LANES"}};

constexpr ProgramSource kStrips = {"solve/vector_strips",
#include "clblast/kernels/solve/vector_strips.cl.inc"
                                   ,
                                   {"LANES", "ROWS", "STRIP", "DOWN"}};

constexpr ProgramSource kSegments = {"solve/vector_segments",
#include "clblast/kernels/solve/vector_segments.cl.inc"
                                     ,
                                     {"WGS", "CHUNK", "LANES"}};

// A narrow band has no work for other groups, so one launch goes on for this
// many segments: not for ever, because a GPU that drives a display ends long
// kernels.
constexpr Index kNarrowSegments = 128;

Index BandOf(const MatrixView& a) {
  return std::max(a.structure.lower, a.structure.upper);
}

// One item solves the small triangles, and matvec takes what lies between.
void AppendByHalves(const Planner& planner, const MatrixView& a,
                    const VectorView& x) {
  const Index segment = 8 * planner.parameters.vector_solve.block_size;
  const bool is_banded = a.structure.IsBanded();
  const Index leaf =
      segment * (is_banded && BandOf(a) <= segment ? kNarrowSegments : 1);
  if (x.size <= leaf) {
    const Precision precision = planner.precision;
    const ProgramKey program =
        is_banded
            ? ProgramKey(kBand, precision, {planner.Lanes()})
            : ProgramKey(kStrips, precision,
                         {planner.Lanes(), RoundUp(segment, 16),
                          IsComplex(precision) ? 4 : 8, a.IsColumnMajor()});
    planner.plan.Add(program, is_banded ? "SolveBand" : "SolveStrips", {1, 1})
        .Arguments(a.buffer, a.layout(), Written{x.buffer}, x.layout());
    return;
  }
  const Halves halves(a, leaf);
  const VectorView early = x.Slice(halves.early.first, halves.early.size);
  const VectorView late = x.Slice(halves.late.first, halves.late.size);
  AppendByHalves(planner, BlockOf(a, halves.early, halves.early), early);
  AppendMatvec(planner, {-1.0, halves.Between(a), early, 1.0, late});
  AppendByHalves(planner, BlockOf(a, halves.late, halves.late), late);
}

void AppendBySegments(const Planner& planner, const MatrixView& a,
                      const VectorView& x) {
  const VectorSolveParameters& p = planner.parameters.vector_solve;
  const Index segment = FloorPowerOfTwo(p.group_size);
  // An item has several chunks in its registers.
  const Index most = planner.precision == Precision::kSingle ? 16 : 8;
  const Index chunk = FloorPowerOfTwo(std::min({p.block_size, most, segment}));
  const ProgramKey program(
      kSegments, planner.precision,
      {segment, chunk, std::min(chunk, 16 / ValueBytes(planner.precision))});
  const Index step = segment * (BandOf(a) <= segment ? kNarrowSegments : 1);
  for (Index begin = 0; begin < x.size; begin += step) {
    // The equations that have terms in the last segment, or are the next.
    const Index equations =
        begin == 0 ? 1 : std::clamp<Index>(BandOf(a), 1, x.size - begin);
    planner.plan
        .Add(program, "SolveSegments", {CeilDiv(equations, segment), segment})
        .Arguments(a.buffer, a.layout(), Written{x.buffer}, x.layout(), begin,
                   std::min(x.size, begin + step));
  }
}

}  // namespace

void AppendVectorSolve(const Planner& planner, const MatrixView& a,
                       const VectorView& x) {
  const bool is_serial = planner.parameters.vector_solve.group_size == 1;
  (is_serial ? AppendByHalves : AppendBySegments)(planner, a, x);
}

}  // namespace clblast::internal
