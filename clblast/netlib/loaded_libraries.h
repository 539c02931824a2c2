// Finds functions in the other libraries of the process.

#ifndef CLBLAST_NETLIB_LOADED_LIBRARIES_H_
#define CLBLAST_NETLIB_LOADED_LIBRARIES_H_

#include <cstddef>

namespace clblast::netlib {

// The function in the BLAS that the program would have used without us: the
// next library of its search order, else libblas.so.3. Null if there is none.
void* FindHostFunction(const char* name);

// Likewise, but a plug-in's function comes before that of the BLAS it loaded.
// NumPy has a handler that raises an exception, where the host's may exit.
void* FindHostErrorHandler(const char* name);

// Takes no lock, so it is for a child that has just been forked.
size_t CountLoadedLibraries();

// Whether one of the first `count` libraries is an OpenCL driver. The ICD
// loader opens those at anyone's first call.
bool HasOpenClDriverAmongFirst(size_t count);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_LOADED_LIBRARIES_H_
