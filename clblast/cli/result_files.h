// The JSON files that the tuner programs write for users' scripts. We never
// read them.

#ifndef CLBLAST_CLI_RESULT_FILES_H_
#define CLBLAST_CLI_RESULT_FILES_H_

#include <string>
#include <utility>
#include <vector>

#include "clblast/cli/chosen_device.h"
#include "clblast/tuning/tuner.h"

namespace clblast::internal {

struct ResultFile {
  std::string name;    // In the file's name.
  std::string family;  // Inside it.
  Precision precision;
  std::vector<std::pair<std::string, std::string>> arguments;
  std::vector<Measurement> results;
  std::optional<Measurement> best;
};

// In the current folder. Returns the file's name.
absl::StatusOr<std::string> WriteResultFile(const ResultFile& file,
                                            const cl::Device& device);

}  // namespace clblast::internal

#endif  // CLBLAST_CLI_RESULT_FILES_H_
