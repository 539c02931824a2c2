// The host's side of direct_tile.cl: a tile, and the group that works on it.

#ifndef CLBLAST_KERNELS_GEMM_DIRECT_SHAPE_H_
#define CLBLAST_KERNELS_GEMM_DIRECT_SHAPE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

struct DirectShape {
  // The macros of a source that includes direct_tile.cl.
  static constexpr std::array<const char*, kMaxMacros> kMacros = {
      "MWG",  "NWG",   "MDIMC",  "NDIMC",      "VWM", "VWN",
      "WAYS", "DEPTH", "ROUNDS", "STRUCTURED", "CPU"};

  Index group_size() const { return team_rows * team_columns * ways; }

  // Splits k between as many teams as `max_items` allows, up to 4.
  DirectShape WithTeams(Index max_items) const;
  // The steps of k at a time, given these bytes of local memory.
  Index Depth(Precision precision, Index room) const;
  // The parts in which the sums fit them.
  Index Rounds(Precision precision, Index room) const;
  // The least room that will do.
  Index MinRoom(Precision precision) const;
  ProgramKey Program(const ProgramSource& source, const Planner& planner,
                     Index room) const;

  Index rows;
  Index columns;
  Index team_rows;
  Index team_columns;
  Index row_run;
  Index column_run;
  Index ways = 1;
  bool takes_structure = false;  // Of operands that are not general.
};

// The local memory that a group may take, and leave room for its neighbours.
Index LocalRoom(const DeviceInfo& device);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_DIRECT_SHAPE_H_
