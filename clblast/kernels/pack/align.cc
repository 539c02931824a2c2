#include "clblast/kernels/pack/align.h"

#include "clblast/kernels/pack/align.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kAlign(kAlignCl, "WORK_ITEMS", "CHUNKS");

constexpr Index kChunkElements = 8;
constexpr Index kChunksPerItem = 2;

struct AlignLayout {
  MatrixLayout source;
  // The copy's place in scratch, its size, and that of one of its columns.
  Index first_chunk;
  Index chunks;
  Index column_chunks;
  // Reciprocals.
  Index by_column_chunks;
  Index by_columns;
};

AlignLayout LayoutOf(const AlignedCopy& copy) {
  const MatrixView& to = copy.destination;
  const Index column_chunks = to.rows / kChunkElements;
  return {copy.source.layout(),
          to.offset / kChunkElements,
          column_chunks * to.columns * copy.batch_count,
          column_chunks,
          Reciprocal(column_chunks),
          Reciprocal(to.columns)};
}

}  // namespace

bool CanAlign(const MatrixView& source) {
  return source.type.bytes() == 2 && source.structure.IsGeneral() &&
         source.row_stride == 1;
}

void AppendAlignedCopies(const Planner& planner,
                         absl::Span<const AlignedCopy> copies) {
  if (copies.empty()) return;
  const Index group_size = planner.device.UsualGroupSize();
  Index groups = 0;
  for (const AlignedCopy& copy : copies) {
    groups += CeilDiv(LayoutOf(copy).chunks, group_size * kChunksPerItem);
  }
  // Only bits move, so one program serves both types.
  planner.plan
      .Add(kAlign.Key(kHalf, group_size, kChunksPerItem), "AlignColumns",
           {groups, group_size})
      .Arguments(copies.front().source.buffer, LayoutOf(copies.front()),
                 copies.back().source.buffer, LayoutOf(copies.back()),
                 Written{Buffer::Scratch()}, planner.plan.TableBuffer());
}

}  // namespace clblast::internal
