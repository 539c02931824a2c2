#include "testing/routines/gpu_forms.h"

#include <memory>
#include <new>

#include "absl/cleanup/cleanup.h"
#include "clblast/platform/environment.h"
#include "gtest/gtest.h"
#include "testing/harness/scoped_device_info.h"

namespace clblast::testing {
namespace {

// A database applies the rules once, when it is made.
void ApplyRulesAgain() {
  internal::DeviceState& state =
      *internal::FindDevice(Device().device()).value();
  std::destroy_at(&state.database);
  new (&state.database)
      internal::Database(state.info, internal::GetEnvironment().strict_math);
}

}  // namespace

void AsIfOnGpu(const std::function<void()>& test) {
  SCOPED_TRACE("in the form for GPUs");
  const absl::Cleanup restore = ApplyRulesAgain;
  const ScopedDeviceInfo info;
  info->is_cpu = false;
  info->vector_bytes = 4;
  // Small groups have small tiles, which a CPU's compiler is quick with.
  info->max_group_size = 16;
  info->local_memory_bytes = 16 * internal::kKiB;
  ApplyRulesAgain();
  test();
}

void InEachForm(const std::function<void()>& test) {
  test();
  if (Device().info.is_cpu) AsIfOnGpu(test);
}

}  // namespace clblast::testing
