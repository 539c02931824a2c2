// The device buffers that hold a call's operands, kept from call to call.

#ifndef CLBLAST_NETLIB_DEVICE_BUFFERS_H_
#define CLBLAST_NETLIB_DEVICE_BUFFERS_H_

#include <array>
#include <vector>

#include "clblast.h"
#include "clblast/netlib/device/chosen_device.h"
#include "clblast/netlib/device/outcome.h"
#include "clblast/netlib/device/region.h"

namespace clblast::netlib {

class Buffers {
 public:
  // Makes each buffer large enough for the operand at its index.
  Outcome Reserve(const ChosenDevice& device, cl_context context,
                  const std::vector<Operand>& operands);
  void ReleaseAll();

  const cl_mem* handles() const { return handles_.data(); }

 private:
  void Release(size_t index);

  std::array<cl_mem, kMaxOperands> handles_ = {};
  std::array<size_t, kMaxOperands> bytes_ = {};
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_BUFFERS_H_
