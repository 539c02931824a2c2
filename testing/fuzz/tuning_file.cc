// Whatever a tuning file holds, reading it is safe, the parameters that are
// accepted give launches that fit the device, and an update loses nothing.

#include <algorithm>
#include <string>
#include <vector>

#include "clblast/database/database.h"
#include "clblast/database/tuning_files.h"
#include "clblast/platform/files.h"
#include "clblast/routines/every_kernel.h"
#include "testing/fuzz/fuzz_target.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

using testing::FuzzFolder;
using testing::Require;

constexpr char kDevice[] = "device";

std::vector<Entry> ReadEntries() {
  std::vector<std::string> problems;
  return ReadTuningFiles(FuzzFolder(), kDevice, problems);
}

void PlanWith(const std::vector<Entry>& entries, const DeviceInfo& device) {
  Database database(device, /*strict_math=*/false);
  for (const Entry& entry : entries) {
    if (!database.Apply(entry).ok()) continue;
    Plan plan(device.ScratchLimit());
    PlanEveryKernel({device, database.Find(entry.type)->front(), plan},
                    entry.type);
    for (const Launch& launch : plan.launches()) {
      const Grid& grid = launch.grid();
      Require(grid.groups > 0 && grid.group_size > 0 &&
                  grid.group_size <= device.max_group_size,
              "accepted parameters give launches that fit the device");
    }
    Require(plan.scratch_bytes() <= device.ScratchLimit(),
            "accepted parameters keep to the scratch limit");
  }
}

bool Has(const std::vector<Entry>& entries, const Entry& wanted) {
  return std::any_of(entries.begin(), entries.end(), [&](const Entry& entry) {
    return entry.kernel == wanted.kernel && entry.type == wanted.type &&
           entry.values == wanted.values;
  });
}

void Fuzz(const std::string& input) {
  const std::filesystem::path path = TuningFileOf(FuzzFolder(), kDevice);
  testing::Plant(path, input);
  const std::vector<Entry> entries = ReadEntries();
  if (!entries.empty()) {
    for (const DeviceInfo& device : {Phone(), Nvidia(90), Cpu(64)}) {
      PlanWith(entries, device);
    }
  }

  const Entry added = {"Added", kHalf, {{"A", 1}}, ""};
  if (!UpdateTuningFile(FuzzFolder(), kDevice, {added}).ok()) {
    Require(ReadFile(path, kUnbounded, Trust::kAnyone).value() == input,
            "a failed update leaves the file as it is");
    return;
  }
  const std::vector<Entry> updated = ReadEntries();
  Require(Has(updated, added), "an update can be read back");
  for (const Entry& entry : entries) {
    Require(entry.kernel == added.kernel || Has(updated, entry),
            "an update keeps the other entries");
  }
}

}  // namespace
}  // namespace clblast::internal

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  clblast::internal::Fuzz({data, data + size});
  return 0;
}
