#include "testing/harness/interposer.h"

#include <dlfcn.h>

namespace clblast::testing {

OpenClHooks* ExchangeHooks(OpenClHooks* hooks) {
  thread_local OpenClHooks* current = nullptr;
  return std::exchange(current, hooks);
}

}  // namespace clblast::testing

namespace {

using clblast::testing::ExchangeHooks;
using clblast::testing::OpenClHooks;
using BuildCallback = void (*)(cl_program, void*);
using ContextCallback = void (*)(const char*, const void*, size_t, void*);

// Takes the thread's hooks away while it lives: they and the drivers call
// OpenCL too.
struct Unhooked {
  ~Unhooked() { ExchangeHooks(hooks); }

  OpenClHooks* const hooks = ExchangeHooks(nullptr);
};

template <typename Hook, typename... Arguments>
void Tell(Hook hook, Arguments... arguments) {
  const Unhooked unhooked;
  if (unhooked.hooks != nullptr) (unhooked.hooks->*hook)(arguments...);
}

cl_int InjectedError(const char* name) {
  const Unhooked unhooked;
  return unhooked.hooks == nullptr ? CL_SUCCESS : unhooked.hooks->Before(name);
}

// Calls the loader's function that kOurs hides.
template <auto kOurs, typename... Arguments>
auto Real(const char* name, Arguments... arguments) {
  static const auto real =
      reinterpret_cast<decltype(kOurs)>(dlsym(RTLD_NEXT, name));
  const Unhooked unhooked;
  return real(arguments...);
}

// For a function that returns its error.
template <auto kOurs, typename... Arguments>
cl_int Pass(const char* name, Arguments... arguments) {
  const cl_int error = InjectedError(name);
  return error != CL_SUCCESS ? error : Real<kOurs>(name, arguments...);
}

// For a function whose last argument receives its error.
template <auto kOurs, typename... Arguments>
auto Make(const char* name, cl_int* error, Arguments... arguments) {
  const cl_int injected = InjectedError(name);
  if (error != nullptr) *error = injected;
  return injected != CL_SUCCESS ? nullptr
                                : Real<kOurs>(name, arguments..., error);
}

template <typename Object>
Object Made(Object object) {
  if (object != nullptr) Tell(&OpenClHooks::OnReference, object, 1);
  return object;
}

cl_int Enqueued(cl_int error, const cl_event* event) {
  if (error == CL_SUCCESS && event != nullptr) Made(*event);
  return error;
}

template <auto kOurs, typename Object>
cl_int Retain(const char* name, Object object) {
  const cl_int error = Pass<kOurs>(name, object);
  if (error == CL_SUCCESS) Made(object);
  return error;
}

template <auto kOurs, typename Object>
cl_int Release(const char* name, Object object) {
  Tell(&OpenClHooks::OnReference, object, -1);
  return Real<kOurs>(name, object);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)

cl_int clGetCommandQueueInfo(cl_command_queue queue, cl_command_queue_info name,
                             size_t size, void* value, size_t* size_out) {
  return Pass<clGetCommandQueueInfo>(__func__, queue, name, size, value,
                                     size_out);
}

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size,
                      void* value, size_t* size_out) {
  return Pass<clGetEventInfo>(__func__, event, name, size, value, size_out);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t size,
                                void* value, size_t* size_out) {
  const cl_int error = Pass<clGetKernelWorkGroupInfo>(
      __func__, kernel, device, name, size, value, size_out);
  if (error == CL_SUCCESS && value != nullptr) {
    Tell(&OpenClHooks::OnKernelInfo, kernel, name, value);
  }
  return error;
}

cl_int clGetContextInfo(cl_context context, cl_context_info name, size_t size,
                        void* value, size_t* size_out) {
  return Pass<clGetContextInfo>(__func__, context, name, size, value, size_out);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name,
                         size_t size, void* value, size_t* size_out) {
  return Pass<clGetPlatformInfo>(__func__, platform, name, size, value,
                                 size_out);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device,
                             cl_program_build_info name, size_t size,
                             void* value, size_t* size_out) {
  return Pass<clGetProgramBuildInfo>(__func__, program, device, name, size,
                                     value, size_out);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t size,
                        void* value, size_t* size_out) {
  return Pass<clGetProgramInfo>(__func__, program, name, size, value, size_out);
}

cl_int clGetPlatformIDs(cl_uint size, cl_platform_id* ids, cl_uint* count) {
  return Pass<clGetPlatformIDs>(__func__, size, ids, count);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type,
                      cl_uint size, cl_device_id* ids, cl_uint* count) {
  return Pass<clGetDeviceIDs>(__func__, platform, type, size, ids, count);
}

cl_int clBuildProgram(cl_program program, cl_uint count,
                      const cl_device_id* devices, const char* options,
                      BuildCallback notify, void* data) {
  return Pass<clBuildProgram>(__func__, program, count, devices, options,
                              notify, data);
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size,
                      const void* value) {
  return Pass<clSetKernelArg>(__func__, kernel, index, size, value);
}

cl_int clFlush(cl_command_queue queue) {
  return Pass<clFlush>(__func__, queue);
}

cl_int clFinish(cl_command_queue queue) {
  return Pass<clFinish>(__func__, queue);
}

cl_int clWaitForEvents(cl_uint count, const cl_event* events) {
  return Pass<clWaitForEvents>(__func__, count, events);
}

cl_int clRetainDevice(cl_device_id device) {
  const cl_int error = Pass<clRetainDevice>(__func__, device);
  if (error == CL_SUCCESS) Tell(&OpenClHooks::OnDeviceReference, 1);
  return error;
}

cl_int clReleaseDevice(cl_device_id device) {
  Tell(&OpenClHooks::OnDeviceReference, -1);
  return Real<clReleaseDevice>(__func__, device);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size,
                       void* value, size_t* size_out) {
  if (const Unhooked unhooked; unhooked.hooks != nullptr) {
    if (const std::optional<std::string> bytes =
            unhooked.hooks->MadeUpDeviceInfo(name)) {
      if (size_out != nullptr) *size_out = bytes->size();
      if (value != nullptr) bytes->copy(static_cast<char*>(value), size);
      return CL_SUCCESS;
    }
  }
  const cl_int error =
      Pass<clGetDeviceInfo>(__func__, device, name, size, value, size_out);
  if (error == CL_SUCCESS && value != nullptr) {
    Tell(&OpenClHooks::OnDeviceInfo, name, value);
  }
  return error;
}

cl_int clGetMemObjectInfo(cl_mem buffer, cl_mem_info name, size_t size,
                          void* value, size_t* size_out) {
  const cl_int error =
      Pass<clGetMemObjectInfo>(__func__, buffer, name, size, value, size_out);
  if (error == CL_SUCCESS && value != nullptr) {
    Tell(&OpenClHooks::OnBufferInfo, name, value);
  }
  return error;
}

cl_context clCreateContext(const cl_context_properties* properties,
                           cl_uint count, const cl_device_id* devices,
                           ContextCallback notify, void* data, cl_int* error) {
  return Made(Make<clCreateContext>(__func__, error, properties, count, devices,
                                    notify, data));
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties,
                                      cl_int* error) {
  return Made(
      Make<clCreateCommandQueue>(__func__, error, context, device, properties));
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count,
                                     const char** texts, const size_t* sizes,
                                     cl_int* error) {
  return Made(Make<clCreateProgramWithSource>(__func__, error, context, count,
                                              texts, sizes));
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count,
                                     const cl_device_id* devices,
                                     const size_t* sizes,
                                     const unsigned char** binaries,
                                     cl_int* statuses, cl_int* error) {
  return Made(Make<clCreateProgramWithBinary>(
      __func__, error, context, count, devices, sizes, binaries, statuses));
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* error) {
  return Made(Make<clCreateKernel>(__func__, error, program, name));
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size,
                      void* host, cl_int* error) {
  cl_mem buffer =
      Made(Make<clCreateBuffer>(__func__, error, context, flags, size, host));
  if (buffer != nullptr) Tell(&OpenClHooks::OnNewBuffer, buffer, size);
  return buffer;
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks,
                         cl_map_flags flags, size_t offset, size_t size,
                         cl_uint count, const cl_event* after, cl_event* event,
                         cl_int* error) {
  return Make<clEnqueueMapBuffer>(__func__, error, queue, buffer, blocks, flags,
                                  offset, size, count, after, event);
}

cl_int clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count,
                                   const cl_event* after, cl_event* event) {
  return Enqueued(
      Pass<clEnqueueMarkerWithWaitList>(__func__, queue, count, after, event),
      event);
}

cl_int clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint buffer_count,
                                  const cl_mem* buffers,
                                  cl_mem_migration_flags flags, cl_uint count,
                                  const cl_event* after, cl_event* event) {
  return Enqueued(
      Pass<clEnqueueMigrateMemObjects>(__func__, queue, buffer_count, buffers,
                                       flags, count, after, event),
      event);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer,
                           const void* pattern, size_t pattern_size,
                           size_t offset, size_t size, cl_uint count,
                           const cl_event* after, cl_event* event) {
  return Enqueued(
      Pass<clEnqueueFillBuffer>(__func__, queue, buffer, pattern, pattern_size,
                                offset, size, count, after, event),
      event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer,
                           cl_bool blocks, size_t offset, size_t size,
                           void* host, cl_uint count, const cl_event* after,
                           cl_event* event) {
  return Enqueued(
      Pass<clEnqueueReadBuffer>(__func__, queue, buffer, blocks, offset, size,
                                host, count, after, event),
      event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer,
                            cl_bool blocks, size_t offset, size_t size,
                            const void* host, cl_uint count,
                            const cl_event* after, cl_event* event) {
  return Enqueued(
      Pass<clEnqueueWriteBuffer>(__func__, queue, buffer, blocks, offset, size,
                                 host, count, after, event),
      event);
}

cl_int clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer,
                               cl_bool blocks, const size_t* origin,
                               const size_t* host_origin, const size_t* shape,
                               size_t pitch, size_t slice, size_t host_pitch,
                               size_t host_slice, void* host, cl_uint count,
                               const cl_event* after, cl_event* event) {
  return Enqueued(
      Pass<clEnqueueReadBufferRect>(
          __func__, queue, buffer, blocks, origin, host_origin, shape, pitch,
          slice, host_pitch, host_slice, host, count, after, event),
      event);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer,
                                cl_bool blocks, const size_t* origin,
                                const size_t* host_origin, const size_t* shape,
                                size_t pitch, size_t slice, size_t host_pitch,
                                size_t host_slice, const void* host,
                                cl_uint count, const cl_event* after,
                                cl_event* event) {
  return Enqueued(
      Pass<clEnqueueWriteBufferRect>(
          __func__, queue, buffer, blocks, origin, host_origin, shape, pitch,
          slice, host_pitch, host_slice, host, count, after, event),
      event);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel,
                              cl_uint dimensions, const size_t* offset,
                              const size_t* items, const size_t* group,
                              cl_uint count, const cl_event* after,
                              cl_event* event) {
  if (const Unhooked unhooked; unhooked.hooks != nullptr &&
                               !unhooked.hooks->AllowsLaunch(kernel, *items)) {
    return clEnqueueMarkerWithWaitList(queue, count, after, event);
  }
  const cl_int error = Enqueued(
      Pass<clEnqueueNDRangeKernel>(__func__, queue, kernel, dimensions, offset,
                                   items, group, count, after, event),
      event);
  if (error == CL_SUCCESS) {
    Tell(&OpenClHooks::OnLaunched, absl::MakeConstSpan(after, count),
         event == nullptr ? nullptr : *event);
  }
  return error;
}

cl_int clRetainContext(cl_context object) {
  return Retain<clRetainContext>(__func__, object);
}

cl_int clRetainEvent(cl_event object) {
  return Retain<clRetainEvent>(__func__, object);
}

cl_int clReleaseCommandQueue(cl_command_queue object) {
  return Release<clReleaseCommandQueue>(__func__, object);
}

cl_int clReleaseContext(cl_context object) {
  return Release<clReleaseContext>(__func__, object);
}

cl_int clReleaseEvent(cl_event object) {
  return Release<clReleaseEvent>(__func__, object);
}

cl_int clReleaseKernel(cl_kernel object) {
  return Release<clReleaseKernel>(__func__, object);
}

cl_int clReleaseMemObject(cl_mem object) {
  return Release<clReleaseMemObject>(__func__, object);
}

cl_int clReleaseProgram(cl_program object) {
  return Release<clReleaseProgram>(__func__, object);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
