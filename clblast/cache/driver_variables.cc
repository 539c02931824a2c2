#include "clblast/cache/driver_variables.h"

#include <unistd.h>

#include <algorithm>
#include <set>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"

namespace clblast::internal {
namespace {

// Whole families, because one variable too many costs a compilation, while one
// too few leaves a wrong binary in the cache for good.
constexpr const char* kPrefixes[] = {
    // POCL, Oclgrind and clvk.
    "POCL_", "OCLGRIND_", "CLVK_",
    // AMD.
    "AMD_", "GPU_ENABLE_", "GPU_FORCE_", "HSA_", "OCL_SET_",
    // Intel.
    "CL_CONFIG_", "IGC_", "Inject", "NEO", "Override", "VOLCANO_",
    // Mesa.
    "ACO_", "CLC_", "CLOVER_", "GALLIVM_", "INTEL_DEBUG", "LP_", "NIR_",
    "RUSTICL_",
    // NVIDIA.
    "CUDA_DISABLE_", "CUDA_FORCE_"};

// These say where or how a binary runs, and leave it the same.
constexpr const char* kHarmlessWords[] = {"AFFINITY", "CACHE", "MEMORY_LIMIT",
                                          "THREAD", "VISIBLE_DEVICES"};

bool MayChangeBinaries(absl::string_view name) {
  return std::any_of(
             std::begin(kPrefixes), std::end(kPrefixes),
             [&](auto prefix) { return absl::StartsWith(name, prefix); }) &&
         std::none_of(std::begin(kHarmlessWords), std::end(kHarmlessWords),
                      [&](auto word) { return absl::StrContains(name, word); });
}

}  // namespace

std::string DriverVariables() {
  std::set<absl::string_view> lines;
  for (char** entry = environ; entry != nullptr && *entry != nullptr; ++entry) {
    const absl::string_view line = *entry;
    if (MayChangeBinaries(line.substr(0, line.find('=')))) lines.insert(line);
  }
  return absl::StrJoin(lines, "\n");
}

}  // namespace clblast::internal
