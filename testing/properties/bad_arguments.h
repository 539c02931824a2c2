// Spoils the arguments of a valid call.

#ifndef CLBLAST_TESTING_PROPERTIES_BAD_ARGUMENTS_H_
#define CLBLAST_TESTING_PROPERTIES_BAD_ARGUMENTS_H_

#include <random>

#include "testing/harness/trial.h"

namespace clblast::testing {

// Changes one argument at random: to the edge of what its buffer allows, to a
// number whose products wrap round, or to nonsense. Checks the status against
// arithmetic that cannot overflow, and that a refusal leaves no trace. The
// operands must have been uploaded, and the argument gets its value back.
void CheckWithOneArgumentChanged(const PreparedCall& prepared,
                                 std::mt19937& random);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_PROPERTIES_BAD_ARGUMENTS_H_
