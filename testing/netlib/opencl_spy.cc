#include "testing/netlib/opencl_spy.h"

#include <dlfcn.h>

#include <cstring>

#include "clblast/core/opencl.h"

clblast::testing::OpenClSpy clblast::testing::spy;

namespace {

using clblast::testing::spy;

template <typename Function>
Function* Real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool IsInNetlibLibrary(const void* address) {
  Dl_info info = {};
  return dladdr(address, &info) != 0 &&
         std::strstr(info.dli_fname, "libclblast_netlib.so") != nullptr;
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

void* dlopen(const char* file, int mode) noexcept {
  const bool is_hidden = spy.hides_host_blas && file != nullptr &&
                         std::strcmp(file, "libblas.so.3") == 0;
  return is_hidden ? nullptr : Real(dlopen, __func__)(file, mode);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size,
                       void* value, size_t* size_out) {
  const cl_int error =
      Real(clGetDeviceInfo, __func__)(device, name, size, value, size_out);
  if (!IsInNetlibLibrary(__builtin_return_address(0))) return error;
  if (name == CL_DEVICE_TYPE) {
    *static_cast<cl_device_type*>(value) =
        spy.is_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  }
  if (name == CL_DEVICE_MAX_MEM_ALLOC_SIZE && spy.max_buffer_bytes != 0) {
    *static_cast<cl_ulong*>(value) = spy.max_buffer_bytes;
  }
  if (name == CL_DEVICE_GLOBAL_MEM_SIZE && spy.memory_bytes != 0) {
    *static_cast<cl_ulong*>(value) = spy.memory_bytes;
  }
  return error;
}

cl_context clCreateContext(const cl_context_properties* properties,
                           cl_uint count, const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t,
                                          void*),
                           void* data, cl_int* error) {
  ++spy.contexts;
  return Real(clCreateContext, __func__)(properties, count, devices, notify,
                                         data, error);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size,
                      void* host, cl_int* error) {
  if (spy.allocation_fails) {
    *error = CL_MEM_OBJECT_ALLOCATION_FAILURE;
    return nullptr;
  }
  ++spy.buffers;
  return Real(clCreateBuffer, __func__)(context, flags, size, host, error);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer,
                            cl_bool blocks, size_t offset, size_t size,
                            const void* host, cl_uint count,
                            const cl_event* after, cl_event* event) {
  spy.bytes_to_device += size;
  return Real(clEnqueueWriteBuffer, __func__)(queue, buffer, blocks, offset,
                                              size, host, count, after, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer,
                           cl_bool blocks, size_t offset, size_t size,
                           void* host, cl_uint count, const cl_event* after,
                           cl_event* event) {
  spy.bytes_to_host += size;
  return Real(clEnqueueReadBuffer, __func__)(queue, buffer, blocks, offset,
                                             size, host, count, after, event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer,
                                cl_bool blocks, const size_t* origin,
                                const size_t* host_origin, const size_t* shape,
                                size_t pitch, size_t slice, size_t host_pitch,
                                size_t host_slice, const void* host,
                                cl_uint count, const cl_event* after,
                                cl_event* event) {
  spy.bytes_to_device += shape[0] * shape[1] * shape[2];
  return Real(clEnqueueWriteBufferRect, __func__)(
      queue, buffer, blocks, origin, host_origin, shape, pitch, slice,
      host_pitch, host_slice, host, count, after, event);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer,
                               cl_bool blocks, const size_t* origin,
                               const size_t* host_origin, const size_t* shape,
                               size_t pitch, size_t slice, size_t host_pitch,
                               size_t host_slice, void* host, cl_uint count,
                               const cl_event* after, cl_event* event) {
  spy.bytes_to_host += shape[0] * shape[1] * shape[2];
  return Real(clEnqueueReadBufferRect, __func__)(
      queue, buffer, blocks, origin, host_origin, shape, pitch, slice,
      host_pitch, host_slice, host, count, after, event);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
