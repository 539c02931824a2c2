#include "clblast/dispatch/call.h"

#include <algorithm>
#include <memory>
#include <vector>

#include "absl/strings/str_cat.h"
#include "clblast/core/error.h"
#include "clblast/dispatch/proof.h"
#include "clblast/platform/log.h"
#include "clblast/runtime/executor.h"

namespace clblast::internal {
namespace {

absl::Status CheckTempBuffer(const BufferArgument& temp, const Plan& plan) {
  if (plan.scratch_bytes() == 0) return absl::OkStatus();
  if (temp.fault != nullptr) {
    return Error(StatusCode::kInvalidMemObject, "temp_buffer %s", temp.fault);
  }
  if (temp.bytes >= static_cast<std::size_t>(plan.scratch_bytes())) {
    return absl::OkStatus();
  }
  return Error(StatusCode::kInsufficientMemoryTemp,
               "temp_buffer has %d bytes, but must have %d", temp.bytes,
               plan.scratch_bytes());
}

void LogPlan(const Plan& plan) {
  for (const Launch& launch : plan.launches()) {
    Log(absl::StrCat("  ", launch.Describe()));
  }
  if (plan.scratch_bytes() > 0) {
    Log(absl::StrCat("  scratch: ", plan.scratch_bytes(), " bytes"));
  }
}

}  // namespace

absl::StatusOr<Call> Call::On(const cl_command_queue* queue, DataType type) {
  CLBLAST_ASSIGN_OR_RETURN(queue_info, QueryQueue(queue));
  CLBLAST_ASSIGN_OR_RETURN(state, FindDevice(queue_info.device));
  if (type.is_double() && !state->info.has_double) {
    return Error(StatusCode::kNoDoublePrecision, "%s lacks cl_khr_fp64",
                 state->info.name);
  }
  return Call(queue_info, std::move(state), type);
}

absl::Status Call::Run(Routine routine, cl_event* event, cl_mem temp_buffer,
                       absl::Span<const cl_event> wait_list) const {
  CLBLAST_RETURN_IF_ERROR(CheckWaitList(wait_list, queue_.context));
  const auto ladder = device_->database.Find(type_);
  CLBLAST_ASSIGN_OR_RETURN(workspace, FindWorkspace(device_, queue_.context));
  Executor executor(queue_, device(), *workspace, temp_buffer, wait_list);
  Index scratch_limit = device().ScratchLimit();
  absl::Status first_failure;
  std::vector<ProgramKey> tried;
  for (const Parameters& parameters : *ladder) {
    Plan plan(scratch_limit);
    if (temp_buffer != nullptr) plan.ForbidCounters();
    CLBLAST_RETURN_IF_ERROR(routine({device(), parameters, plan}));
    if (temp_buffer != nullptr) {
      const BufferArgument temp = Query(temp_buffer);
      CLBLAST_RETURN_IF_ERROR(CheckTempBuffer(temp, plan));
      // A fallback makes do with what the first plan was entitled to.
      scratch_limit = std::min(scratch_limit, plan.scratch_bytes());
    }
    if (IsLogging()) LogPlan(plan);

    absl::Status status = ProvePrograms(plan, parameters, *device_);
    if (status.ok()) status = executor.Run(plan, event);
    if (status.ok() || !executor.can_retry()) return status;
    if (IsLogging()) Log(absl::StrCat("  refused: ", status.message()));
    first_failure.Update(status);
    for (const Launch& launch : plan.launches()) {
      tried.push_back(launch.program());
    }
  }
  // A driver that takes nothing may be short of something for now, such as disk
  // for its compiler, whatever it calls the error. So the next call asks again.
  for (const ProgramKey& key : tried) workspace->programs.ForgetFailure(key);
  return first_failure;
}

absl::StatusOr<std::size_t> Call::ScratchBytes(Routine routine) const {
  Plan plan(device().ScratchLimit());
  const auto ladder = device_->database.Find(type_);
  CLBLAST_RETURN_IF_ERROR(routine({device(), ladder->front(), plan}));
  return plan.scratch_bytes();
}

}  // namespace clblast::internal
