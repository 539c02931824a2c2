// Runs a known answer as a real call, and compares every element.

#ifndef CLBLAST_CHECK_CHECK_H_
#define CLBLAST_CHECK_CHECK_H_

#include <string>
#include <vector>

#include "clblast/check/known_answers.h"
#include "clblast/dispatch/call.h"

namespace clblast::internal {

struct Verdict {
  std::vector<std::string> programs;  // Of the last plan that was tried.
  bool fell_back = false;             // The driver refused the first plan.
  absl::Status status;                // The call's error, or what was wrong.
};

Verdict Check(const Call& call, const KnownAnswer& answer);

}  // namespace clblast::internal

#endif  // CLBLAST_CHECK_CHECK_H_
