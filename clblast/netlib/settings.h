// The environment variables of the Netlib library, read once, at first use.

#ifndef CLBLAST_NETLIB_SETTINGS_H_
#define CLBLAST_NETLIB_SETTINGS_H_

#include <cstddef>

namespace clblast::netlib {

// From here on an H100 beats 16 cores, transfers included: see docs/netlib.md.
inline constexpr size_t kDefaultMinSize = 1536;

struct Settings {
  bool always_offloads;  // CLBLAST_NETLIB_OFFLOAD=always
  double min_size;       // CLBLAST_NETLIB_MIN_SIZE
  bool names_a_device;   // CLBLAST_PLATFORM or CLBLAST_DEVICE
  bool log;              // CLBLAST_LOG
};

// Aborts if a variable has a value that means nothing.
Settings ReadSettings();

inline const Settings& GetSettings() {
  static const Settings settings = ReadSettings();
  return settings;
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_SETTINGS_H_
