// Copies regions between host memory and device buffers.
//
// A GPU takes pinned memory several times as fast as the program's own, and one
// core cannot fill it at that rate. So a region goes tile by tile, on a few
// threads, each through a pinned slot of its own. Only the elements that count
// are read or written in the program's memory.

#ifndef CLBLAST_NETLIB_DEVICE_COPIER_H_
#define CLBLAST_NETLIB_DEVICE_COPIER_H_

#include <cstdint>

#include "clblast.h"
#include "clblast/netlib/device/region.h"

namespace clblast::netlib {

class Copier {
 public:
  static constexpr int kSlots = 8;
  static constexpr int64_t kSlotBytes = int64_t{2} << 20;
  static constexpr int64_t kPinnedBytes = kSlots * kSlotBytes;

  enum class Direction { kToDevice, kToHost };

  Copier(cl_command_queue queue, char* pinned)
      : queue_(queue), pinned_(pinned) {}

  // Returns when the copy is complete.
  cl_int Copy(Direction direction, const Region& region, cl_mem buffer) const;

  // Between two regions of host memory that differ only in data and stride.
  static void CopyWithinHost(const Region& from, const Region& to);

 private:
  cl_command_queue queue_;
  char* pinned_;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_COPIER_H_
