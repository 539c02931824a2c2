// Holds work back while it lives. A call that waited for that work would never
// return, so after some minutes the gate fails the test and opens by itself.

#ifndef CLBLAST_TESTING_PROMISES_GATE_H_
#define CLBLAST_TESTING_PROMISES_GATE_H_

#include <functional>
#include <future>
#include <thread>

#include "testing/harness/device.h"

namespace clblast::testing {

class Gate {
 public:
  // Holds what is enqueued on `queue` from now on, behind a user event.
  explicit Gate(const cl::CommandQueue& queue);
  // For work that something else holds, until `open` is called.
  explicit Gate(std::function<void()> open);
  ~Gate();

 private:
  std::promise<void> is_done_;
  std::thread keeper_;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_PROMISES_GATE_H_
