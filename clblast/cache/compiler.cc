#include "clblast/cache/compiler.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "clblast/cache/hopper_ptx.h"
#include "clblast/core/environment.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

std::string BuildLog(cl_program program, cl_device_id device) {
  std::size_t size = 0;
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr,
                        &size);
  std::vector<char> log(size + 1);
  clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log.data(),
                        nullptr);
  return log.data();
}

absl::StatusOr<Handle<cl_program>> Build(Handle<cl_program> program,
                                         cl_device_id device,
                                         const ProgramKey& key) {
  CLBLAST_ASSIGN_OR_RETURN(options, BuildOptions(device, key));
  const cl_int result = clBuildProgram(program.get(), 1, &device,
                                       options.c_str(), nullptr, nullptr);
  if (result == CL_SUCCESS) return program;
  return Error(static_cast<StatusCode>(result),
               "building %s with '%s' failed with OpenCL error %d:\n%s",
               key.source().name, options, result,
               BuildLog(program.get(), device));
}

absl::StatusOr<std::string> VersionOf(cl_device_id device) {
  std::array<char, 1024> version = {};
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clGetDeviceInfo(device, CL_DEVICE_VERSION,
                                   version.size() - 1, version.data(), nullptr),
                   "clGetDeviceInfo"));
  return std::string(version.data());
}

// One value for each of the program's devices.
template <typename T>
absl::StatusOr<std::vector<T>> PerDevice(cl_program program,
                                         cl_program_info name) {
  cl_uint count = 0;
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clGetProgramInfo(program, CL_PROGRAM_NUM_DEVICES,
                                    sizeof count, &count, nullptr),
                   "clGetProgramInfo"));
  std::vector<T> values(count);
  const std::size_t bytes = count * sizeof(T);  // NOLINT(*-sizeof-expression)
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(
      clGetProgramInfo(program, name, bytes, values.data(), nullptr),
      "clGetProgramInfo"));
  return values;
}

}  // namespace

absl::StatusOr<std::string> BuildOptions(cl_device_id device,
                                         const ProgramKey& key) {
  // -w, because some drivers print a count of their warnings.
  std::string options = absl::StrCat("-w ", key.Defines());
  cl_device_fp_config floats = 0;
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clGetDeviceInfo(device, CL_DEVICE_SINGLE_FP_CONFIG,
                                   sizeof floats, &floats, nullptr),
                   "clGetDeviceInfo"));
  if ((floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0) {
    absl::StrAppend(&options, " -cl-fp32-correctly-rounded-divide-sqrt");
  }
  // POCL 3 aborts if a program's binary is taken while one of its kernels runs,
  // unless that kernel has no required group size. It compiles for the size of
  // each launch anyway.
  CLBLAST_ASSIGN_OR_RETURN(version, VersionOf(device));
  if (absl::StrContains(version, "PoCL HSTR: pthread")) {
    absl::StrAppend(&options, " -Dreqd_work_group_size=work_group_size_hint");
  }
  const std::string& extra = GetEnvironment().build_options;
  if (!extra.empty()) absl::StrAppend(&options, " ", extra);
  return options;
}

absl::StatusOr<Handle<cl_program>> BuildFromSource(cl_context context,
                                                   cl_device_id device,
                                                   const ProgramKey& key) {
  const char* text = key.source().text;
  cl_int result = CL_SUCCESS;
  Handle<cl_program> created(
      clCreateProgramWithSource(context, 1, &text, nullptr, &result));
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(result, "clCreateProgramWithSource"));
  CLBLAST_ASSIGN_OR_RETURN(program, Build(std::move(created), device, key));
  if (!key.source().needs_hopper_target) return std::move(program);

  CLBLAST_ASSIGN_OR_RETURN(ptx, BinaryOf(program.get(), device));
  CLBLAST_ASSIGN_OR_RETURN(edited, EnableHopperInstructions(ptx));
  return BuildFromBinary(context, device, key, edited);
}

absl::StatusOr<Handle<cl_program>> BuildFromBinary(cl_context context,
                                                   cl_device_id device,
                                                   const ProgramKey& key,
                                                   absl::string_view binary) {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  cl_int result = CL_SUCCESS;
  Handle<cl_program> program(clCreateProgramWithBinary(
      context, 1, &device, &size, &bytes, nullptr, &result));
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(result, "clCreateProgramWithBinary"));
  return Build(std::move(program), device, key);
}

absl::StatusOr<std::string> BinaryOf(cl_program program, cl_device_id device) {
  CLBLAST_ASSIGN_OR_RETURN(
      devices, PerDevice<cl_device_id>(program, CL_PROGRAM_DEVICES));
  CLBLAST_ASSIGN_OR_RETURN(
      sizes, PerDevice<std::size_t>(program, CL_PROGRAM_BINARY_SIZES));
  const std::size_t ours =
      std::find(devices.begin(), devices.end(), device) - devices.begin();
  if (ours == devices.size() || sizes[ours] == 0) {
    return Error(StatusCode::kInvalidBinary,
                 "the driver has no binary for the device");
  }
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> pointers;
  for (std::size_t i = 0; i < sizes.size(); ++i) {
    binaries[i].resize(sizes[i]);
    pointers.push_back(binaries[i].data());
  }
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clGetProgramInfo(program, CL_PROGRAM_BINARIES,
                                    pointers.size() * sizeof(char*),
                                    pointers.data(), nullptr),
                   "clGetProgramInfo"));
  return std::move(binaries[ours]);
}

}  // namespace clblast::internal
