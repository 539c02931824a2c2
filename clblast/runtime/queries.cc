#include "clblast/runtime/queries.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clblast/core/error.h"
#include "clblast/core/handle.h"
#include "clblast/drivers/driver.h"
#include "clblast/platform/system.h"

namespace clblast::internal {
namespace {

// Reads one object's properties, and keeps the first error.
template <typename Object>
class Reader {
 public:
  using Getter = cl_int(CL_API_CALL*)(Object, cl_uint, std::size_t, void*,
                                      std::size_t*);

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

// From the vendor's and the device's names, in lower case.
Vendor RecogniseVendor(const std::string& names) {
  constexpr std::pair<const char*, Vendor> kWords[] = {
      {"nvidia", Vendor::kNvidia},      {"amd", Vendor::kAmd},
      {"advanced micro", Vendor::kAmd}, {"intel", Vendor::kIntel},
      {"apple", Vendor::kApple},        {"mali", Vendor::kArm},
      {"qualcomm", Vendor::kQualcomm}};
  for (const auto& [word, vendor] : kWords) {
    if (absl::StrContains(names, word)) return vendor;
  }
  return Vendor::kOther;
}

// Of four int8. Not every system's headers have this extension.
bool HasFastDotProduct(cl_device_id device, const std::string& extensions) {
  constexpr cl_device_info kPackedAcceleration = 0x1075;
  std::array<cl_bool, 6> accelerates = {};  // The first is for signed numbers.
  return absl::StrContains(extensions, "cl_khr_integer_dot_product") &&
         clGetDeviceInfo(device, kPackedAcceleration, sizeof accelerates,
                         accelerates.data(), nullptr) == CL_SUCCESS &&
         accelerates[0] == CL_TRUE;
}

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
  const std::string vendor = reader.GetString(CL_DEVICE_VENDOR);
  info.driver_version =
      absl::StrCat(reader.GetString(CL_DRIVER_VERSION), ", ",
                   reader.GetString(CL_DEVICE_VERSION), ", ", vendor);
  // A simulator may claim every type at once.
  const auto type = reader.Get<cl_device_type>(CL_DEVICE_TYPE);
  info.is_cpu =
      (type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0;
  const std::string extensions = reader.GetString(CL_DEVICE_EXTENSIONS);
  info.has_double = absl::StrContains(extensions, "cl_khr_fp64");
  info.has_int64 = reader.GetString(CL_DEVICE_PROFILE) != "EMBEDDED_PROFILE" ||
                   absl::StrContains(extensions, "cles_khr_int64");
  const auto floats =
      reader.Get<cl_device_fp_config>(CL_DEVICE_SINGLE_FP_CONFIG);
  if ((floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
    info.build_options += " -cl-fp32-correctly-rounded-divide-sqrt";
  }
  if ((floats & CL_FP_FMA) == 0) info.build_options += " -DLACKS_FMA";
  // Some drivers give no clock or one of 1 MHz, and no compute units.
  info.clock_mhz =
      std::max<Index>(500, reader.Get<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY));
  info.compute_units =
      std::max<Index>(1, reader.Get<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS));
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
  // A CPU device is the processor that this runs on.
  info.is_arm64 = info.is_cpu && kIsArm64;
  Reader<cl_platform_id> platform(
      clGetPlatformInfo, reader.Get<cl_platform_id>(CL_DEVICE_PLATFORM));
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(reader.result(), "clGetDeviceInfo"));
  info.vendor = RecogniseVendor(absl::AsciiStrToLower(vendor + info.name));

  info.driver = RecogniseDriver(info.driver_version);
  if (DriverOf(info).NeedsPlatformVersion()) {
    absl::StrAppend(&info.driver_version, ", ",
                    platform.GetString(CL_PLATFORM_VERSION), ", ",
                    platform.GetString(CL_PLATFORM_NAME));
  }
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(platform.result(), "clGetPlatformInfo"));
  info.driver = RecogniseDriver(info.driver_version);
  if (!info.is_cpu && HasFastDotProduct(device, extensions)) {
    info.matrix_instructions.push_back({"dot4", "int8", true});
  }
  CLBLAST_RETURN_IF_ERROR(DriverOf(info).Describe(device, info));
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

void QueryPlace(TensorArgument& tensor) {
  Reader<cl_mem> reader(clGetMemObjectInfo, tensor.buffer.handle);
  cl_mem parent = reader.Get<cl_mem>(CL_MEM_ASSOCIATED_MEMOBJECT);
  tensor.whole_buffer = parent != nullptr ? parent : tensor.buffer.handle;
  tensor.place = reader.Get<std::size_t>(CL_MEM_OFFSET);
}

absl::Status CheckWaitList(absl::Span<const cl_event> events,
                           cl_context context) {
  for (std::size_t i = 0; i < events.size(); ++i) {
    if (events.data() == nullptr || events[i] == nullptr ||
        Reader<cl_event>(clGetEventInfo, events[i])
                .Get<cl_context>(CL_EVENT_CONTEXT) != context) {
      return Error(StatusCode::kInvalidEventWaitList,
                   "wait_list[%d] is no event of the queue's context", i);
    }
  }
  return absl::OkStatus();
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
