// Whatever a cache entry's file holds, loading it gives the binary that was
// stored or a miss.

#include <algorithm>
#include <optional>
#include <string>

#include "clblast/cache/disk_cache.h"
#include "clblast/platform/files.h"
#include "testing/fuzz/fuzz_target.h"

namespace clblast::testing {
namespace {

using internal::DiskCache;

std::string Contents(const std::filesystem::path& path) {
  return internal::ReadFile(path, internal::kMiB, internal::Trust::kAnyone)
      .value();
}

// No fuzzer finds a digest, so the input also serves as a binary to store, and
// as damage to that true entry: pairs of a position and the bits to flip there.
void Fuzz(const std::string& input) {
  const DiskCache cache(FuzzFolder());
  Require(cache.Store("identity", input).ok(), "any binary can be stored");
  Require(cache.Load("identity") == input, "a binary comes back as it was");
  const std::filesystem::path path = cache.Files().at(0).path;
  const std::string whole = Contents(path);

  std::string damaged = whole;
  for (std::size_t i = 0; i + 1 < std::min<std::size_t>(input.size(), 8);
       i += 2) {
    damaged[static_cast<unsigned char>(input[i]) % damaged.size()] ^=
        input[i + 1];
  }
  for (const std::string& entry :
       {damaged, whole.substr(0, input.size()), whole + input}) {
    Plant(path, entry);
    Require(cache.Load("identity").has_value() == (entry == whole),
            "a damaged entry is a miss");
  }

  Plant(path, input);
  if (const std::optional<std::string> binary = cache.Load("identity")) {
    Require(cache.Store("identity", *binary).ok() && Contents(path) == input,
            "only what Store() writes is a hit");
  }
}

}  // namespace
}  // namespace clblast::testing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  clblast::testing::Fuzz({data, data + size});
  return 0;
}
