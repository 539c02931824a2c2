#include "clblast/runtime/queries.h"

#include <algorithm>
#include <charconv>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clblast/cache/handle.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

// Reads one object's properties, and keeps the first error.
template <typename Object>
class Reader {
 public:
  using Getter = cl_int (*)(Object, cl_uint, std::size_t, void*, std::size_t*);

  Reader(Getter getter, Object object) : getter_(getter), object_(object) {}

  template <typename T>
  T Get(cl_uint name) {
    T value = {};
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
    Keep(getter_(object_, name, sizeof(T), &value, nullptr));
    return value;
  }

  // With a zero after the last element.
  template <typename T>
  std::vector<T> GetArray(cl_uint name) {
    std::size_t bytes = 0;
    Keep(getter_(object_, name, 0, nullptr, &bytes));
    std::vector<T> values(bytes / sizeof(T) + 1);
    Keep(getter_(object_, name, bytes, values.data(), nullptr));
    return values;
  }

  std::string GetString(cl_uint name) { return GetArray<char>(name).data(); }

  cl_int result() const { return result_; }

 private:
  void Keep(cl_int result) {
    if (result_ == CL_SUCCESS) result_ = result;
  }

  Getter getter_;
  Object object_;
  cl_int result_ = CL_SUCCESS;
};

}  // namespace

absl::StatusOr<QueueInfo> QueryQueue(const cl_command_queue* queue) {
  if (queue == nullptr || *queue == nullptr) {
    return Error(StatusCode::kInvalidCommandQueue, "the queue is null");
  }
  Reader<cl_command_queue> reader(clGetCommandQueueInfo, *queue);
  const QueueInfo info = {
      *queue, reader.Get<cl_context>(CL_QUEUE_CONTEXT),
      reader.Get<cl_device_id>(CL_QUEUE_DEVICE),
      (reader.Get<cl_command_queue_properties>(CL_QUEUE_PROPERTIES) &
       CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0};
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(reader.result(), "clGetCommandQueueInfo"));
  return info;
}

absl::StatusOr<DeviceInfo> QueryDevice(cl_device_id device) {
  if (device == nullptr) {
    return Error(static_cast<StatusCode>(CL_INVALID_DEVICE),
                 "the device is null");
  }
  Reader<cl_device_id> reader(clGetDeviceInfo, device);
  DeviceInfo info;
  info.name = reader.GetString(CL_DEVICE_NAME);
  const std::string driver_version = reader.GetString(CL_DRIVER_VERSION);
  const std::string device_version = reader.GetString(CL_DEVICE_VERSION);
  info.driver = absl::StrCat(driver_version, ", ", device_version, ", ",
                             reader.GetString(CL_DEVICE_VENDOR));
  // A simulator may claim every type at once.
  const auto type = reader.Get<cl_device_type>(CL_DEVICE_TYPE);
  info.is_cpu =
      (type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0;
  const std::string extensions = reader.GetString(CL_DEVICE_EXTENSIONS);
  info.has_double = absl::StrContains(extensions, "cl_khr_fp64");
  // POCL's CUDA back end has the extension too, but cannot take our PTX.
  // NVIDIA's version is "OpenCL 3.0 CUDA", and POCL's "OpenCL 3.0 PoCL ...".
  const std::vector<std::string> words = absl::StrSplit(device_version, ' ');
  if (absl::StrContains(extensions, "cl_nv_device_attribute_query") &&
      words.size() > 2 && words[2] == "CUDA") {
    std::from_chars(driver_version.data(),
                    driver_version.data() + driver_version.size(),
                    info.nvidia_driver);
    info.nvidia_capability =
        10 * reader.Get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV) +
        reader.Get<cl_uint>(CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV);
  }
  info.compute_units = reader.Get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  info.max_group_size =
      std::min(reader.Get<std::size_t>(CL_DEVICE_MAX_WORK_GROUP_SIZE),
               reader.GetArray<std::size_t>(CL_DEVICE_MAX_WORK_ITEM_SIZES)[0]);
  info.local_memory_bytes = reader.Get<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE);
  info.global_memory_bytes = reader.Get<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
  info.max_buffer_bytes = reader.Get<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.max_argument_bytes =
      reader.Get<std::size_t>(CL_DEVICE_MAX_PARAMETER_SIZE);
  info.vector_bytes = sizeof(cl_float) *
                      reader.Get<cl_uint>(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT);
  Reader<cl_platform_id> platform(
      clGetPlatformInfo, reader.Get<cl_platform_id>(CL_DEVICE_PLATFORM));
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(reader.result(), "clGetDeviceInfo"));
  // NVIDIA's platform adds nothing to its driver's version, and does not answer
  // while the process exits.
  if (info.nvidia_capability == 0) {
    absl::StrAppend(&info.driver, ", ",
                    platform.GetString(CL_PLATFORM_VERSION));
  }
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(platform.result(), "clGetPlatformInfo"));
  return info;
}

bool IsHeldOnlyByUs(cl_context context, Index our_programs) {
  Reader<cl_context> reader(clGetContextInfo, context);
  const auto references = [&]() -> Index {
    return reader.Get<cl_uint>(CL_CONTEXT_REFERENCE_COUNT);
  };
  const Index others = references() - 1;
  if (others <= 0 || others != our_programs) return others == 0;
  // Some drivers count a context's programs among its references, and some only
  // the user's. One more program tells which kind this is.
  const char* source = " ";
  const Handle<cl_program> probe(
      clCreateProgramWithSource(context, 1, &source, nullptr, nullptr));
  return references() - 1 > others;
}

bool IsHeldOnlyByUs(cl_device_id device) {
  // The count of a device that is no sub-device is always 1.
  Reader<cl_device_id> reader(clGetDeviceInfo, device);
  return reader.Get<cl_device_id>(CL_DEVICE_PARENT_DEVICE) != nullptr &&
         reader.Get<cl_uint>(CL_DEVICE_REFERENCE_COUNT) == 1;
}

BufferArgument QueryBuffer(cl_mem buffer, cl_context context) {
  if (buffer == nullptr) return {buffer, 0, "is null"};
  Reader<cl_mem> reader(clGetMemObjectInfo, buffer);
  const auto bytes = reader.Get<std::size_t>(CL_MEM_SIZE);
  const auto type = reader.Get<cl_mem_object_type>(CL_MEM_TYPE);
  const bool is_ours = reader.Get<cl_context>(CL_MEM_CONTEXT) == context;
  if (reader.result() != CL_SUCCESS || type != CL_MEM_OBJECT_BUFFER) {
    return {buffer, 0, "is not an OpenCL buffer"};
  }
  return {buffer, bytes,
          is_ours ? nullptr : "belongs to another context than the queue"};
}

}  // namespace clblast::internal
