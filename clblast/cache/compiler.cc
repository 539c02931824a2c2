#include "clblast/cache/compiler.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "clblast/core/error.h"
#include "clblast/platform/environment.h"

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
                                         const Compiler& compiler,
                                         const ProgramKey& key) {
  cl_device_id device = compiler.device;
  const std::string options = compiler.Options(key);
  const cl_int result = clBuildProgram(program.get(), 1, &device,
                                       options.c_str(), nullptr, nullptr);
  if (result == CL_SUCCESS) return program;
  return Error(static_cast<StatusCode>(result),
               "building %s with '%s' failed with OpenCL error %d:\n%s",
               key.source->name, options, result,
               BuildLog(program.get(), device));
}

// One value for each of the program's devices.
template <typename T>
absl::StatusOr<std::vector<T>> PerDevice(cl_program program,
                                         cl_program_info name) {
  cl_uint count = 0;
  CLBLAST_CALL_OR_RETURN(clGetProgramInfo, program, CL_PROGRAM_NUM_DEVICES,
                         sizeof count, &count, nullptr);
  std::vector<T> values(count);
  const std::size_t bytes = count * sizeof(T);  // NOLINT(*-sizeof-expression)
  CLBLAST_CALL_OR_RETURN(clGetProgramInfo, program, name, bytes, values.data(),
                         nullptr);
  return values;
}

}  // namespace

std::string Compiler::Options(const ProgramKey& key) const {
  // -w, because some drivers print a count of their warnings.
  return absl::StrCat("-w ", key.Defines(), info.build_options, " ",
                      GetEnvironment().build_options);
}

absl::StatusOr<Handle<cl_program>> Compiler::FromSource(
    cl_context context, const ProgramKey& key) const {
  const char* text = key.source->text;
  CLBLAST_CREATE_OR_RETURN(created, clCreateProgramWithSource, context, 1,
                           &text, nullptr);
  CLBLAST_ASSIGN_OR_RETURN(program, Build(std::move(created), *this, key));
  if (!DriverOf(info).NeedsEdit(*key.source)) return std::move(program);

  CLBLAST_ASSIGN_OR_RETURN(binary, BinaryOf(program.get()));
  CLBLAST_ASSIGN_OR_RETURN(edited, DriverOf(info).Edit(binary));
  return FromBinary(context, key, edited);
}

absl::StatusOr<Handle<cl_program>> Compiler::FromBinary(
    cl_context context, const ProgramKey& key, absl::string_view binary) const {
  const std::size_t size = binary.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary.data());
  CLBLAST_CREATE_OR_RETURN(program, clCreateProgramWithBinary, context, 1,
                           &device, &size, &bytes, nullptr);
  return Build(std::move(program), *this, key);
}

absl::StatusOr<std::string> Compiler::BinaryOf(cl_program program) const {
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
  CLBLAST_CALL_OR_RETURN(clGetProgramInfo, program, CL_PROGRAM_BINARIES,
                         pointers.size() * sizeof(char*), pointers.data(),
                         nullptr);
  return std::move(binaries[ours]);
}

}  // namespace clblast::internal
