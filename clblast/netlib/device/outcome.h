// What became of an attempt to serve a call on the device.

#ifndef CLBLAST_NETLIB_DEVICE_OUTCOME_H_
#define CLBLAST_NETLIB_DEVICE_OUTCOME_H_

#include <string>
#include <utility>

namespace clblast::netlib {

// Unless the call is done, the caller's memory is as it was.
struct [[nodiscard]] Outcome {
  static Outcome Done() { return {}; }
  static Outcome Illegal(int position) { return {position, ""}; }
  static Outcome Refused(std::string why) { return {0, std::move(why)}; }
  static Outcome Failed(const std::string& step, int opencl_error) {
    return Refused("the device failed to " + step + " (OpenCL error " +
                   std::to_string(opencl_error) + ")");
  }

  bool is_done() const { return illegal_position == 0 && refusal.empty(); }

  int illegal_position = 0;  // Counts the arguments of CBLAS, from 1.
  std::string refusal;       // Why the device could not take the call.
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_OUTCOME_H_
