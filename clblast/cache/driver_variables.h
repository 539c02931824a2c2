// The environment variables through which users change what a driver's compiler
// makes of a source, such as POCL_EXTRA_BUILD_FLAGS.

#ifndef CLBLAST_CACHE_DRIVER_VARIABLES_H_
#define CLBLAST_CACHE_DRIVER_VARIABLES_H_

#include <string>

namespace clblast::internal {

// Those that are set now, as sorted lines of NAME=VALUE.
std::string DriverVariables();

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_DRIVER_VARIABLES_H_
