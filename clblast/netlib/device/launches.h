// Learns whether kernels ran. A launch can be accepted and then fail, as when a
// GPU is reset, and only its own event says so: clFinish succeeds, and later
// commands may. A routine returns just its last event, so the linker passes all
// the launches of our copy of the routines through here.

#ifndef CLBLAST_NETLIB_DEVICE_LAUNCHES_H_
#define CLBLAST_NETLIB_DEVICE_LAUNCHES_H_

#include <vector>

#include "clblast/core/handle.h"

namespace clblast::netlib {

// Waits, and returns the command's error if it has one.
cl_int Await(cl_event event);

// Notes this thread's launches on a queue, while it lives.
class Launches {
 public:
  explicit Launches(cl_command_queue queue);
  ~Launches();
  Launches(const Launches&) = delete;
  Launches& operator=(const Launches&) = delete;

  // Waits for them all, and returns the first error.
  cl_int AwaitAll() const;

  cl_command_queue queue() const { return queue_; }
  void Adopt(cl_event event) { events_.emplace_back(event); }

 private:
  cl_command_queue queue_;
  std::vector<internal::Handle<cl_event>> events_;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_LAUNCHES_H_
