// The host's side of tile.cl: a tile of a product, and the work-group that
// computes it.

#ifndef CLBLAST_KERNELS_PRODUCT_TILE_H_
#define CLBLAST_KERNELS_PRODUCT_TILE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// A source that includes tile.cl.
constexpr auto TileSource(ClFile file) {
  return Source(file, "TILE_M", "TILE_N", "GROUP_M", "GROUP_N", "VECTOR_M",
                "VECTOR_N", "K_SLICES", "TILE_K", "ROUNDS", "STRUCTURED",
                "CPU");
}

// `room` is the bytes of local memory that the work-group may take.
struct TileShape {
  Index group_size() const { return group_m * group_n * k_slices; }

  // With as many slices along k as `max_group_size` allows, up to 4.
  TileShape Sliced(Index max_group_size) const;

  // The steps of k at a time.
  Index TileK(DataType type, Index room) const;
  Index MinRoom(DataType type) const;

  ProgramKey Program(const decltype(TileSource({}))& source,
                     const Planner& planner, ProgramTypes types,
                     Index room) const;

  Index tile_m, tile_n;
  Index group_m, group_n;  // The work-items of one slice.
  Index vector_m, vector_n;
  Index k_slices = 1;
  bool takes_structure = false;  // Of operands that are not general.
};

// The local memory that a work-group may take, and leave room for others.
Index LocalRoom(const DeviceInfo& device);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PRODUCT_TILE_H_
