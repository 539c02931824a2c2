// Gives a fuzz target each file in the folder that CORPUS names.

#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <string>

#include "clblast/platform/files.h"
#include "gtest/gtest.h"
#include "testing/fuzz/fuzz_target.h"

namespace clblast::internal {
namespace {

TEST(ReplayTest, TheCorpusHasNoFinding) {
  int inputs = 0;
  for (const auto& file :
       std::filesystem::directory_iterator(std::getenv("CORPUS"))) {
    // A finding aborts, so say first which input it is.
    std::cerr << file.path() << "\n";
    const std::string input =
        ReadFile(file.path(), kMiB, Trust::kAnyone).value();
    LLVMFuzzerTestOneInput(reinterpret_cast<const std::uint8_t*>(input.data()),
                           input.size());
    ++inputs;
  }
  EXPECT_GT(inputs, 0);
}

}  // namespace
}  // namespace clblast::internal
