#include "clblast/dispatch/proof.h"

#include <array>
#include <random>
#include <vector>

#include "clblast/core/error.h"
#include "clblast/kernels/gemm/gemm.h"
#include "clblast/runtime/executor.h"
#include "clblast/runtime/host_operand.h"
#include "clblast/runtime/save_binaries.h"

namespace clblast::internal {
namespace {

// Whole tiles and edges, and several turns of any main loop. But aligned, and
// too shallow for split-K, so that one program does all the work. Every sum is
// exact, even in half.
constexpr Index kSide = 208;

// Matmul has many programs with the same main loop. One stands for them all.
ProgramKey PlainestLike(ProgramKey key) {
  ProgramTypes& types = key.types;
  types.output = IsBlasType(types.input) ? types.input : kSingle;
  types.fusion.reset();
  if (types.decoded) types.decoded = kInt8;
  return key;
}

// A program may read its operands transposed, and still has the same answer.
HostOperand Symmetric(DataType type, std::minstd_rand& random) {
  HostOperand matrix = HostOperand::Random(type, kSide * kSide, 0, random);
  for (Index j = 0; j < kSide; ++j) {
    for (Index i = 0; i < j; ++i) {
      matrix.Set(i + j * kSide, matrix[j + i * kSide]);
    }
  }
  return matrix;
}

bool IsProduct(const HostOperand& a, const HostOperand& b,
               const HostOperand& c) {
  std::vector<Scalar> sums(c.size());
  std::vector<Scalar> column(kSide);
  for (Index p = 0; p < kSide; ++p) {
    for (Index i = 0; i < kSide; ++i) column[i] = a[i + p * kSide];
    for (Index j = 0; j < kSide; ++j) {
      const Scalar factor = b[p + j * kSide];
      for (Index i = 0; i < kSide; ++i) {
        sums[i + j * kSide] += column[i] * factor;
      }
    }
  }
  for (std::size_t e = 0; e < sums.size(); ++e) {
    if (c[e] != sums[e]) return false;
  }
  return true;
}

// C = A B by `program` alone. It is empty if no kernel has that program.
Plan PlanProduct(const ProgramKey& program, const DeviceInfo& device,
                 const Parameters& parameters,
                 const std::array<Handle<cl_mem>, 3>& buffers) {
  const auto view = [&](int which, DataType type) {
    return ColumnMajor(Buffer::Caller(buffers[which].get()), type, 0, kSide,
                       kSide, kSide);
  };
  const ProgramTypes& types = program.types;
  Plan plan(device.ScratchLimit());
  for (const GemmKernelPtr& kernel : parameters.gemm.kernels) {
    if (kernel->variant().traits.decodes != types.decoded.has_value()) continue;
    kernel->AppendEvery(
        {device, parameters, plan},
        {Scalar(1), view(0, types.decoded.value_or(types.input)),
         view(1, types.input), Scalar(0), view(2, types.output)});
  }
  plan.KeepOnlyLaunchesOf(program);
  return plan;
}

// In a context of its own, where it waits for none of the user's work, and a
// kernel that faults spoils none.
absl::StatusOr<bool> IsRight(const ProgramKey& key,
                             const Parameters& parameters, DeviceState& state) {
  cl_device_id device = state.handle.get();
  CLBLAST_CREATE_OR_RETURN(context, clCreateContext, nullptr, 1, &device,
                           nullptr, nullptr);
  CLBLAST_CREATE_OR_RETURN(queue, clCreateCommandQueue, context.get(), device,
                           0);
  std::minstd_rand random;  // NOLINT(*-random-*,cert-msc*): a fixed question.
  std::array<HostOperand, 3> operands = {
      Symmetric(key.types.decoded.value_or(key.types.input), random),
      Symmetric(key.types.input, random), Symmetric(key.types.output, random)};
  std::array<Handle<cl_mem>, 3> buffers;
  for (int i = 0; i < 3; ++i) {
    CLBLAST_ASSIGN_OR_RETURN(buffer, operands[i].Upload(context.get()));
    buffers[i] = std::move(buffer);
  }
  const Plan plan = PlanProduct(key, state.info, parameters, buffers);
  if (plan.launches().empty()) {
    return Error(StatusCode::kUnexpectedError, "%s has no known answer",
                 key.source->name);
  }
  Workspace workspace(context.get(), state.binaries, state.info.ScratchLimit());
  CLBLAST_ASSIGN_OR_RETURN(program, workspace.programs.Get(key));
  if (!Prepare(plan.launches().front(), state.info, workspace.programs).ok()) {
    return false;
  }
  const QueueInfo queue_info = {queue.get(), context.get(), device, false};
  CLBLAST_RETURN_IF_ERROR(
      Executor(queue_info, state.info, workspace, nullptr).Run(plan, nullptr));
  auto& [a, b, c] = operands;
  if (!c.Download(queue.get(), buffers[2].get()).ok()) return false;
  // The user's context would otherwise compile it again.
  SaveBinary(workspace, device, plan, *program).IgnoreError();
  return IsProduct(a, b, c);
}

}  // namespace

absl::Status ProvePrograms(const Plan& plan, const Parameters& parameters,
                           DeviceState& device) {
  for (const Launch& launch : plan.launches()) {
    const ProgramKey& program = launch.program();
    if (!program.source->needs_proof || device.info.is_tested) continue;
    const ProgramKey key = PlainestLike(program);
    CLBLAST_ASSIGN_OR_RETURN(is_right, device.binaries.Verdict(key, [&] {
      return IsRight(key, parameters, device);
    }));
    if (is_right) continue;
    return Error(StatusCode::kInvalidBinary, "%s has failed on a known answer",
                 key.source->name);
  }
  return absl::OkStatus();
}

}  // namespace clblast::internal
