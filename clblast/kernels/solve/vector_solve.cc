// The variants for one right-hand side, or a few.

#include <algorithm>

#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/solve/variants.h"
#include "clblast/kernels/solve/vector_band.cl.h"
#include "clblast/kernels/solve/vector_segments.cl.h"
#include "clblast/kernels/solve/vector_strips.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kBand(kVectorBandCl, "LANES");
constexpr Source kStrips(kVectorStripsCl, "LANES", "ROWS", "STRIP", "DOWN");
constexpr Source kSegments(kVectorSegmentsCl, "WORK_ITEMS", "CHUNK", "BURST");

// A narrow band has no work for other work-groups, so one launch goes on for
// this many segments: not for ever, because a GPU that drives a display ends
// long kernels.
constexpr Index kNarrowSegments = 128;

// The most that a chunk's divisors take, with what drivers keep for themselves.
constexpr Index kDivisorsBytes = 3 * kKiB;

Index BandOf(const MatrixView& a) {
  return std::max(a.structure.lower, a.structure.upper);
}

// The unknowns that one launch finds.
Index PerLaunch(const MatrixView& a, Index segment) {
  return segment * (BandOf(a) <= segment ? kNarrowSegments : 1);
}

Index SerialSegment(const Planner& planner) {
  return 8 * planner.parameters.vector_solve.block_size;
}

double SerialSeconds(const Planner& planner, const VectorSolve& problem) {
  if (planner.parameters.vector_solve.group_size > 1 || problem.count > 1) {
    return kNever;
  }
  const auto& [a, x, count, stride] = problem;
  // Each equation takes a cycle for each vector of terms, and a division.
  constexpr double kDivision = 40;
  const double cycles =
      x.size *
      (kDivision + 0.5 * std::min(x.size, BandOf(a)) / planner.Lanes(a.type));
  return (2 * CeilDiv(x.size, PerLaunch(a, SerialSegment(planner))) - 1) *
             planner.figures().LaunchSeconds() +
         planner.CpuSeconds(a.type, cycles);
}

// One work-item solves the small triangles, and matvec takes what lies between.
void AppendSerial(const Planner& planner, const VectorSolve& problem) {
  const auto& [a, x, count, stride] = problem;
  const Index segment = SerialSegment(planner), lanes = planner.Lanes(a.type);
  if (x.size <= PerLaunch(a, segment)) {
    const bool is_banded = a.structure.IsBanded();
    const ProgramKey program =
        is_banded ? kBand.Key(a.type, lanes)
                  : kStrips.Key(a.type, lanes, RoundUp(segment, 16),
                                8 / a.type.parts(), a.IsColumnMajor());
    planner.plan.Add(program, is_banded ? "SolveBand" : "SolveStrips", {1, 1})
        .Arguments(a.buffer, a.layout(), Written{x.buffer}, x.layout());
    return;
  }
  const Halves halves(a, PerLaunch(a, segment));
  const VectorView early = x.Slice(halves.early.first, halves.early.size);
  const VectorView late = x.Slice(halves.late.first, halves.late.size);
  AppendSerial(planner, {BlockOf(a, halves.early, halves.early), early});
  AppendMatvec(planner, {-1.0, halves.Between(a), early, 1.0, late});
  AppendSerial(planner, {BlockOf(a, halves.late, halves.late), late});
}

// The unknowns of a work-group, and those that it finds for each barrier.
std::pair<Index, Index> SegmentAndChunk(const Planner& planner, DataType type) {
  const VectorSolveParameters& p = planner.parameters.vector_solve;
  const Index segment = FloorPowerOfTwo(p.group_size);
  // A work-item has several chunks in its registers.
  const Index most = std::clamp<Index>(
      planner.device.register_bytes / (8 * type.value_bytes()), 8, 16);
  Index chunk = FloorPowerOfTwo(std::min({p.block_size, most, segment}));
  // In local memory, each equation has a chunk's factors, two unknowns, and
  // up to 20 bytes of padding.
  const auto bytes = [&] {
    return segment * ((chunk + 2) * type.value_bytes() + 20) + kDivisorsBytes;
  };
  while (chunk > 1 && bytes() > planner.device.local_memory_bytes) chunk /= 2;
  return {segment, chunk};
}

double SegmentsSeconds(const Planner& planner, const VectorSolve& problem) {
  const auto [segment, chunk] = SegmentAndChunk(planner, problem.a.type);
  const auto& [a, x, count, stride] = problem;
  if (planner.parameters.vector_solve.group_size == 1 ||
      count > planner.device.compute_units) {
    return kNever;
  }
  // Each chunk is a chain of divisions, as long as a few loads.
  constexpr double kLatenciesPerChunk = 2.5;
  const Figures& figures = planner.figures();
  // The triangle is read again for each vector.
  const double reading = figures.MemorySeconds(
      0.5 * count * x.size * std::min(x.size, BandOf(a)) * a.type.bytes());
  return CeilDiv(x.size, PerLaunch(a, segment)) * figures.LaunchSeconds() +
         reading +
         CeilDiv(x.size, chunk) * kLatenciesPerChunk * figures.LatencySeconds();
}

void AppendSegments(const Planner& planner, const VectorSolve& problem) {
  const auto& [a, x, count, stride] = problem;
  const auto [segment, chunk] = SegmentAndChunk(planner, a.type);
  // A burst of loads takes a quarter of the registers.
  const Index burst = FloorPowerOfTwo(std::clamp<Index>(
      planner.device.register_bytes / (4 * chunk * a.type.value_bytes()), 1,
      std::min<Index>(4, segment / chunk)));
  const ProgramKey program = kSegments.Key(a.type, segment, chunk, burst);
  const Index step = PerLaunch(a, segment);
  for (Index begin = 0; begin < x.size; begin += step) {
    // The equations that have terms in the last segment.
    const Index equations =
        begin == 0 ? 0 : std::min(BandOf(a), x.size - begin);
    const Index groups = std::max<Index>(1, CeilDiv(equations, segment));
    planner.plan.Add(program, "SolveSegments", {groups * count, segment})
        .Arguments(a.buffer, a.layout(), Written{x.buffer}, x.layout(), count,
                   stride, begin, std::min(x.size, begin + step));
  }
}

}  // namespace

const Variant<VectorSolve> kSerialVectorSolve = {SerialSeconds, AppendSerial};
const Variant<VectorSolve> kSegmentsVectorSolve = {SegmentsSeconds,
                                                   AppendSegments};

}  // namespace clblast::internal
