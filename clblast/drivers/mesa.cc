#include <array>

#include "clblast/core/error.h"
#include "clblast/core/handle.h"
#include "clblast/drivers/driver.h"

namespace clblast::internal {
namespace {

// Older compilers lose data when they copy structs, as all our kernels do: 22.3
// in private memory, and 25.0 in a loop that it unrolls.
constexpr int kFirstTrustedRelease = 26;

constexpr char kCopies[] = R"(
typedef struct { float4 at[1]; } Wide;
typedef struct { long d, e; } Inner;
typedef struct { long a, b, c; Inner inner; } Nested;

Nested Changed(Nested nested) {
  nested.a += 10;
  return nested;
}

Wide Make(float x) {
  Wide wide;
  wide.at[0] = (float4)(x, x + 1, x + 2, x + 3);
  return wide;
}

kernel void Copies(global int* is_right, Nested given) {
  Wide wides[2];
  for (int i = 0; i < 2; ++i) wides[i] = Make(given.b);
  Nested both[2];
  both[0] = given;
  both[1] = Changed(given);
  const Nested chosen = both[given.a];
  *is_right = wides[0].at[0].w == 5 && wides[1].at[0].y == 3 &&
              chosen.a == 11 && chosen.inner.e == 5;
})";

absl::StatusOr<bool> CopiesStructs(cl_device_id device) {
  CLBLAST_CREATE_OR_RETURN(context, clCreateContext, nullptr, 1, &device,
                           nullptr, nullptr);
  CLBLAST_CREATE_OR_RETURN(queue, clCreateCommandQueue, context.get(), device,
                           0);
  const char* source = kCopies;
  CLBLAST_CREATE_OR_RETURN(program, clCreateProgramWithSource, context.get(), 1,
                           &source, nullptr);
  CLBLAST_CALL_OR_RETURN(clBuildProgram, program.get(), 1, &device, "", nullptr,
                         nullptr);
  CLBLAST_CREATE_OR_RETURN(kernel, clCreateKernel, program.get(), "Copies");
  cl_int is_right = 0;
  CLBLAST_CREATE_OR_RETURN(buffer, clCreateBuffer, context.get(),
                           CL_MEM_COPY_HOST_PTR, sizeof is_right, &is_right);
  cl_mem result = buffer.get();
  const std::array<cl_long, 5> given = {1, 2, 3, 4, 5};
  CLBLAST_CALL_OR_RETURN(clSetKernelArg, kernel.get(), 0, sizeof(cl_mem),
                         &result);
  CLBLAST_CALL_OR_RETURN(clSetKernelArg, kernel.get(), 1, sizeof given, &given);
  const std::size_t one = 1;
  CLBLAST_CALL_OR_RETURN(clEnqueueNDRangeKernel, queue.get(), kernel.get(), 1,
                         nullptr, &one, &one, 0, nullptr, nullptr);
  CLBLAST_CALL_OR_RETURN(clEnqueueReadBuffer, queue.get(), result, CL_TRUE, 0,
                         sizeof is_right, &is_right, 0, nullptr, nullptr);
  return is_right == 1;
}

class Rusticl : public Driver {
  absl::Status Describe(cl_device_id, DeviceInfo& info) const override {
    // llvmpipe is a CPU, but gives each work-item one lane of its vectors.
    info.is_cpu = false;
    // Mesa inlines every function itself. If clang has done so first, most
    // variables stay in scratch memory, and a build takes minutes.
    info.build_options += " -Dalways_inline=";
    // It unrolls by its own measure of a loop's size.
    info.build_options += " -DIGNORES_UNROLL";
    // So the main loop for these would not stay in registers.
    info.matrix_instructions.clear();
    return absl::OkStatus();
  }

  absl::Status Verify(cl_device_id device,
                      const DeviceInfo& info) const override {
    if (ReleaseOf(info) >= kFirstTrustedRelease) {
      return absl::OkStatus();
    }
    CLBLAST_ASSIGN_OR_RETURN(is_right, CopiesStructs(device));
    if (is_right) return absl::OkStatus();
    return Error(StatusCode::kNotImplemented,
                 "the driver of %s (%s) compiles copies of structs wrongly, "
                 "and would give wrong results: use Mesa %d or later",
                 info.name, info.driver_version, kFirstTrustedRelease);
  }
};

}  // namespace

const Driver& RusticlDriver() {
  static constexpr Rusticl kDriver;
  return kDriver;
}

}  // namespace clblast::internal
