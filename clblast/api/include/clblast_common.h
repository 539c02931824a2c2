/* What clblast.h and clblast_c.h share. Include one of those. */

#ifndef CLBLAST_COMMON_H_
#define CLBLAST_COMMON_H_

/* Unless the program has chosen, every OpenCL call is there, with no warning. */
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#ifndef CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_1_2_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#endif
#ifndef CL_USE_DEPRECATED_OPENCL_2_0_APIS
#define CL_USE_DEPRECATED_OPENCL_2_0_APIS
#endif
#endif

#ifdef __APPLE__
#include <OpenCL/opencl.h>
#else
#include <CL/opencl.h>
#endif

#ifndef PUBLIC_API
#if defined(_WIN32) && defined(CLBLAST_DLL)
#define PUBLIC_API __declspec(dllimport)
#else
#define PUBLIC_API
#endif
#endif

/* The level of CLBlast's interface that this library implements. */
#define CLBLAST_VERSION_MAJOR 1
#define CLBLAST_VERSION_MINOR 7
#define CLBLAST_VERSION_PATCH 0

#endif /* CLBLAST_COMMON_H_ */
