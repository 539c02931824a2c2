// Stands between the libraries and OpenCL, in a test program that links it.

#ifndef CLBLAST_TESTING_NETLIB_OPENCL_SPY_H_
#define CLBLAST_TESTING_NETLIB_OPENCL_SPY_H_

#include <atomic>
#include <cstddef>

namespace clblast::testing {

struct OpenClSpy {
  std::atomic<int> contexts = 0;
  std::atomic<int> buffers = 0;
  std::atomic<size_t> bytes_to_device = 0;
  std::atomic<size_t> bytes_to_host = 0;

  // What the Netlib library is told. The device's own routines get the truth.
  bool is_gpu = false;
  size_t max_buffer_bytes = 0;  // 0 for the device's.
  size_t memory_bytes = 0;      // Likewise.
  bool allocation_fails = false;
  bool hides_host_blas = false;

  // These commands are accepted, do nothing, and end in an error. They count
  // from 0, and -1 is none.
  int failing_launch = -1;
  int first_failing_read = -1;
  std::atomic<int> launches = 0;
  std::atomic<int> reads = 0;

  // What a driver does besides, when asked for its platforms and for a launch.
  void (*on_start)() = nullptr;
  void (*on_launch)() = nullptr;
};

extern OpenClSpy spy;

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_NETLIB_OPENCL_SPY_H_
