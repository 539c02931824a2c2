#include "clblast/tuning/runner.h"

#include <CL/cl_half.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <random>

#include "clblast/core/error.h"
#include "clblast/runtime/executor.h"

namespace clblast::internal {
namespace {

// Long enough that the wait at the end hardly counts.
constexpr double kMinSeconds = 0.004;
constexpr int kMaxCalls = 500;

Index PartBytes(DataType type) { return type.bytes() / type.parts(); }

// Buffers are read and written as real numbers, two for a complex element.
void SetPart(std::vector<char>& bytes, DataType type, std::size_t index,
             double value) {
  const cl_half as_half =
      type == kHalf ? cl_half_from_double(value, CL_HALF_RTE) : 0;
  const float as_float = static_cast<float>(value);
  const Index size = PartBytes(type);
  const void* from = size == 2   ? static_cast<const void*>(&as_half)
                     : size == 4 ? static_cast<const void*>(&as_float)
                                 : &value;
  std::memcpy(&bytes[index * size], from, size);
}

double Part(const std::vector<char>& bytes, DataType type, std::size_t index) {
  const auto as = [&](auto value) {
    std::memcpy(&value, &bytes[index * sizeof value], sizeof value);
    return value;
  };
  if (type == kHalf) return cl_half_to_float(as(cl_half{}));
  return type.is_double() ? as(double{}) : as(float{});
}

// Whole numbers from -2 to 2. A triangle has ones on its diagonal, and its odd
// unknowns depend on its even ones alone, so that nothing grows.
std::vector<char> MakeOperand(DataType type, std::size_t elements,
                              std::size_t triangle_side,
                              std::minstd_rand& random) {
  std::vector<char> bytes(elements * type.bytes());
  const std::size_t parts = type.parts();
  for (std::size_t index = 0; index < elements * parts; ++index) {
    double value = static_cast<int>(random() % 5) - 2;
    if (triangle_side > 0) {
      const std::size_t i = index / parts % triangle_side;
      const std::size_t j = index / parts / triangle_side;
      if (i % 2 == 0 || j % 2 == 1) {
        value = i == j && index % parts == 0 ? 1 : 0;
      }
      // Half holds small sums alone.
      if (type == kHalf && i > j + 256) value = 0;
    }
    SetPart(bytes, type, index, value);
  }
  return bytes;
}

double MeanSquaredError(const std::vector<char>& a, const std::vector<char>& b,
                        DataType type) {
  if (a == b) return 0;
  const std::size_t count = a.size() / PartBytes(type);
  double sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const double x = Part(a, type, i), y = Part(b, type, i);
    if (x != y) sum += (x - y) * (x - y);
  }
  return sum / count;
}

}  // namespace

Runner::Runner(const Call& call)
    : call_(call),
      binaries_(call.queue().device, call.device()),
      workspace_(call.queue().context, binaries_,
                 call.device().ScratchLimit()) {}

absl::Status Runner::Load(const std::vector<Workload>& workloads) {
  CLBLAST_CREATE_OR_RETURN(queue, clCreateCommandQueue, call_.queue().context,
                           call_.queue().device, 0);
  queue_ = std::move(queue);
  std::minstd_rand random;
  loaded_.clear();
  for (const Workload& workload : workloads) {
    Loaded& loaded = loaded_.emplace_back();
    loaded.workload = workload;
    for (std::size_t i = 0; i < loaded.handles.size(); ++i) {
      const double bytes = workload.elements[i] * call_.type().bytes();
      if (bytes == 0 || bytes > call_.device().max_buffer_bytes) {
        return Error(StatusCode::kInvalidDimension,
                     "these sizes make an operand of %.0f bytes, but it must "
                     "have from 1 to %d",
                     bytes, call_.device().max_buffer_bytes);
      }
      loaded.first_output =
          MakeOperand(call_.type(), workload.elements[i],
                      i == 0 ? workload.triangle_side : 0, random);
      CLBLAST_CREATE_OR_RETURN(buffer, clCreateBuffer, call_.queue().context,
                               CL_MEM_COPY_HOST_PTR, loaded.first_output.size(),
                               loaded.first_output.data());
      loaded.handles[i] = std::move(buffer);
    }
    loaded.buffers = {call_.Query(loaded.handles[0].get()),
                      call_.Query(loaded.handles[1].get()),
                      call_.Query(loaded.handles[2].get())};
  }
  return absl::OkStatus();
}

absl::StatusOr<Handle<cl_mem>> Runner::PoisonedScratch(
    const Loaded& loaded, const Parameters& parameters) {
  Plan plan(call_.device().ScratchLimit());
  CLBLAST_RETURN_IF_ERROR(
      loaded.workload.plan({call_.device(), parameters, plan}, loaded.buffers));
  if (plan.scratch_bytes() == 0) return Handle<cl_mem>();
  const cl_uint all_ones = ~0U;
  const std::size_t bytes = RoundUp(plan.scratch_bytes(), sizeof all_ones);
  CLBLAST_CREATE_OR_RETURN(scratch, clCreateBuffer, call_.queue().context,
                           CL_MEM_READ_WRITE, bytes, nullptr);
  CLBLAST_CALL_OR_RETURN(clEnqueueFillBuffer, queue_.get(), scratch.get(),
                         &all_ones, sizeof all_ones, 0, bytes, 0, nullptr,
                         nullptr);
  return scratch;
}

absl::StatusOr<double> Runner::Run(const Loaded& loaded,
                                   const Parameters& parameters, int count,
                                   cl_mem scratch) {
  const QueueInfo queue = {queue_.get(), call_.queue().context,
                           call_.queue().device, false};
  const auto start = std::chrono::steady_clock::now();
  absl::Status status;
  for (int i = 0; i < count && status.ok(); ++i) {
    Plan plan(call_.device().ScratchLimit());
    status = loaded.workload.plan({call_.device(), parameters, plan},
                                  loaded.buffers);
    if (status.ok()) {
      status = Executor(queue, call_.device(), workspace_, scratch)
                   .Run(plan, nullptr);
    }
  }
  status.Update(OpenClStatus(clFinish(queue_.get()), "clFinish"));
  CLBLAST_RETURN_IF_ERROR(status);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
      .count();
}

absl::Status Runner::Verify(const Parameters& parameters, double tolerance) {
  for (Loaded& loaded : loaded_) {
    std::vector<char> output(loaded.first_output.size());
    CLBLAST_CALL_OR_RETURN(clEnqueueWriteBuffer, queue_.get(),
                           loaded.buffers.c.handle, CL_TRUE, 0, output.size(),
                           loaded.first_output.data(), 0, nullptr, nullptr);
    CLBLAST_ASSIGN_OR_RETURN(scratch, PoisonedScratch(loaded, parameters));
    CLBLAST_RETURN_IF_ERROR(Run(loaded, parameters, 1, scratch.get()).status());
    CLBLAST_CALL_OR_RETURN(clEnqueueReadBuffer, queue_.get(),
                           loaded.buffers.c.handle, CL_TRUE, 0, output.size(),
                           output.data(), 0, nullptr, nullptr);
    if (loaded.expected.empty()) loaded.expected = output;
    const double error =
        MeanSquaredError(output, loaded.expected, call_.type());
    if (!(error <= tolerance)) {
      return Error(StatusCode::kUnexpectedError,
                   "wrong result: the mean squared error is %g", error);
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<double> Runner::Time(const Parameters& parameters) {
  double log_sum = 0;
  for (const Loaded& loaded : loaded_) {
    CLBLAST_ASSIGN_OR_RETURN(once, Run(loaded, parameters, 1));
    const int count =
        std::min<double>(kMaxCalls, std::ceil(kMinSeconds / once));
    CLBLAST_ASSIGN_OR_RETURN(
        seconds, count == 1 ? once : Run(loaded, parameters, count));
    log_sum += std::log(seconds / count);
  }
  return std::exp(log_sum / loaded_.size());
}

std::string Runner::MainKernel(const Parameters& parameters) const {
  const Loaded& loaded = loaded_.front();
  Plan plan(call_.device().ScratchLimit());
  loaded.workload.plan({call_.device(), parameters, plan}, loaded.buffers)
      .IgnoreError();
  for (const Launch& launch : plan.launches()) {
    if (launch.writes_caller_memory() &&
        absl::string_view(launch.kernel()) != "ReduceSplitK") {
      return launch.kernel();
    }
  }
  // The launch before the one that only adds up.
  return plan.launches().size() < 2
             ? ""
             : plan.launches()[plan.launches().size() - 2].kernel();
}

}  // namespace clblast::internal
