// A routine's buffer arguments, as the caller gave them.

#ifndef CLBLAST_CORE_ARGUMENT_H_
#define CLBLAST_CORE_ARGUMENT_H_

#include <cstddef>

#include "clblast/core/opencl.h"

namespace clblast::internal {

// A handle, and what the driver has said about it.
struct BufferArgument {
  cl_mem handle = nullptr;
  std::size_t bytes = 0;
  // Null if the buffer can be used. Otherwise, as in "a_buffer is null".
  const char* fault = nullptr;
};

struct MatrixArgument {
  BufferArgument buffer;
  std::size_t offset = 0;
  std::size_t ld = 0;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_ARGUMENT_H_
