// Each routine's call and its reference, for the harness to sweep.

#ifndef CLBLAST_TESTING_ROUTINES_TRIALS_H_
#define CLBLAST_TESTING_ROUTINES_TRIALS_H_

#include "testing/harness/trial.h"

namespace clblast::testing {

void TryGemm(Trial& t);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_ROUTINES_TRIALS_H_
