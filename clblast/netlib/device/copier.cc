#include "clblast/netlib/device/copier.h"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <new>
#include <vector>

#include "clblast/netlib/device/launches.h"

namespace clblast::netlib {
namespace {

using Direction = Copier::Direction;

// A rectangle of a region that fits a slot.
struct Tile {
  int64_t first_line;
  int64_t lines;
  int64_t begin;
  int64_t length;
};

// Covers the elements that count, and little else.
std::vector<Tile> Tiles(const Region& region) {
  const int64_t capacity = Copier::kSlotBytes / region.element_bytes;
  const int64_t step = std::max<int64_t>(capacity / region.length, 1);
  std::vector<Tile> tiles;
  for (int64_t first = 0; first < region.lines; first += step) {
    const int64_t lines = std::min(step, region.lines - first);
    const int64_t last = first + lines - 1;
    const int64_t end = std::max(region.End(first), region.End(last));
    for (int64_t begin = std::min(region.Begin(first), region.Begin(last));
         begin < end; begin += capacity) {
      tiles.push_back({first, lines, begin, std::min(capacity, end - begin)});
    }
  }
  return tiles;
}

// Calls `visit(line, begin, bytes)` for what counts of each line of a tile.
template <typename Visit>
void ForEachRun(const Region& region, const Tile& tile, const Visit& visit) {
  for (int64_t i = 0; i < tile.lines; ++i) {
    const int64_t line = tile.first_line + i;
    const int64_t begin = std::max(region.Begin(line), tile.begin);
    const int64_t end = std::min(region.End(line), tile.begin + tile.length);
    if (begin < end) visit(line, begin, (end - begin) * region.element_bytes);
  }
}

// Between the program's memory and a slot.
void CopyOnHost(Direction direction, const Region& region, const Tile& tile,
                char* slot) {
  ForEachRun(region, tile, [&](int64_t line, int64_t begin, size_t bytes) {
    const int64_t place =
        (line - tile.first_line) * tile.length + begin - tile.begin;
    char* from = region.Address(line, begin);
    char* to = slot + place * region.element_bytes;
    if (direction == Direction::kToHost) std::swap(from, to);
    std::memcpy(to, from, bytes);
  });
}

// Between a slot and the device.
cl_int Transfer(Direction direction, const Region& region, const Tile& tile,
                char* slot, cl_command_queue queue, cl_mem buffer) {
  const size_t pitch = region.length * region.element_bytes;
  const size_t left = tile.begin * region.element_bytes;
  const size_t width = tile.length * region.element_bytes;
  const size_t top = tile.first_line;
  const size_t height = tile.lines;
  cl_event event = nullptr;
  const auto enqueue = [&](auto contiguous, auto rectangular) {
    if (width == pitch || height == 1) {
      return contiguous(queue, buffer, CL_FALSE, top * pitch + left,
                        width * height, slot, 0, nullptr, &event);
    }
    const size_t buffer_origin[] = {left, top, 0};
    const size_t slot_origin[] = {0, 0, 0};
    const size_t shape[] = {width, height, 1};
    return rectangular(queue, buffer, CL_FALSE, buffer_origin, slot_origin,
                       shape, pitch, 0, width, 0, slot, 0, nullptr, &event);
  };
  cl_int error = direction == Direction::kToDevice
                     ? enqueue(clEnqueueWriteBuffer, clEnqueueWriteBufferRect)
                     : enqueue(clEnqueueReadBuffer, clEnqueueReadBufferRect);
  if (error != CL_SUCCESS) return error;
  error = Await(event);
  clReleaseEvent(event);
  return error;
}

// Starting a thread pays only if it has two tiles or so, and a core: an MPI
// rank is often bound to one.
int ThreadsFor(size_t tiles) {
  if (tiles < 4) return 1;
  cpu_set_t cores;
  const size_t core_count = sched_getaffinity(0, sizeof cores, &cores) == 0
                                ? CPU_COUNT(&cores)
                                : Copier::kSlots;
  return std::min<size_t>({tiles / 2, core_count, Copier::kSlots});
}

// Calls `copy(tile, thread)` for each tile, and returns an error if one does.
template <typename CopyTile>
cl_int ForEachTile(const Region& region, const CopyTile& copy) {
  const std::vector<Tile> tiles = Tiles(region);
  std::atomic<size_t> next = 0;
  std::atomic<cl_int> failure = CL_SUCCESS;
  const auto copy_tiles = [&](int thread) {
    for (size_t i = next++; i < tiles.size() && failure == CL_SUCCESS;
         i = next++) {
      if (const cl_int error = copy(tiles[i], thread)) failure = error;
    }
  };
  std::vector<std::future<void>> helpers;
  try {
    for (int thread = ThreadsFor(tiles.size()) - 1; thread > 0; --thread) {
      helpers.push_back(std::async(copy_tiles, thread));
    }
  } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch)
    // Fewer threads will do, and some of the output may be written by now.
  }
  copy_tiles(0);
  for (const std::future<void>& helper : helpers) helper.wait();
  return failure;
}

}  // namespace

cl_int Copier::Copy(Direction direction, const Region& region,
                    cl_mem buffer) const {
  return ForEachTile(region, [&](const Tile& tile, int thread) {
    char* slot = pinned_ + thread * kSlotBytes;
    if (direction == Direction::kToDevice) {
      CopyOnHost(direction, region, tile, slot);
    }
    const cl_int error =
        Transfer(direction, region, tile, slot, queue_, buffer);
    if (error == CL_SUCCESS && direction == Direction::kToHost) {
      CopyOnHost(direction, region, tile, slot);
    }
    return error;
  });
}

void Copier::CopyWithinHost(const Region& from, const Region& to) {
  const auto copy = [&](const Tile& tile, int /*thread*/) {
    ForEachRun(to, tile, [&](int64_t line, int64_t begin, size_t bytes) {
      std::memcpy(to.Address(line, begin), from.Address(line, begin), bytes);
    });
    return CL_SUCCESS;
  };
  ForEachTile(to, copy);
}

}  // namespace clblast::netlib
