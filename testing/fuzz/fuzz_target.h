// What the fuzz targets share.

#ifndef CLBLAST_TESTING_FUZZ_FUZZ_TARGET_H_
#define CLBLAST_TESTING_FUZZ_FUZZ_TARGET_H_

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>

// libFuzzer's entry point, which each target defines.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data,
                                      std::size_t size);

namespace clblast::testing {

// This process's own, until it exits.
const std::filesystem::path& FuzzFolder();

// Makes a file that only its owner can write.
void Plant(const std::filesystem::path& path, const std::string& contents);

// Aborts, which is a finding, unless `holds`.
void Require(bool holds, const char* claim);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_FUZZ_FUZZ_TARGET_H_
