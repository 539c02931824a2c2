// Runs a call on the device, with the operands copied there and back.
//
// The process has one context, one queue and one set of buffers, which calls
// take in turn: a call that is worth offloading fills the device by itself.

#ifndef CLBLAST_NETLIB_DEVICE_DEVICE_H_
#define CLBLAST_NETLIB_DEVICE_DEVICE_H_

#include <functional>
#include <vector>

#include "clblast.h"
#include "clblast/netlib/device/outcome.h"
#include "clblast/netlib/device/region.h"

namespace clblast::netlib {

// Gets a buffer for each operand, in their order.
using Enqueue =
    std::function<StatusCode(const cl_mem* buffers, cl_command_queue* queue)>;

// No operand may be empty.
Outcome RunOnDevice(const std::vector<Operand>& operands,
                    const Enqueue& enqueue);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_DEVICE_H_
