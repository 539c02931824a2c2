// OpenCL's C interface. The library calls nothing newer than version 1.2.

#ifndef CLBLAST_CORE_OPENCL_H_
#define CLBLAST_CORE_OPENCL_H_

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif

#include <CL/opencl.h>

#endif  // CLBLAST_CORE_OPENCL_H_
