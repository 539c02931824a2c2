// Most kernel families have one form for CPUs and another for GPUs. This lets a
// test on a CPU reach the second.

#ifndef CLBLAST_TESTING_ROUTINES_GPU_FORMS_H_
#define CLBLAST_TESTING_ROUTINES_GPU_FORMS_H_

#include <functional>

namespace clblast::testing {

// Runs `test` while the library takes the device, a CPU, for a small GPU. Any
// override of parameters is lost.
void AsIfOnGpu(const std::function<void()>& test);

// Runs `test` on the device as it is, and on a CPU also as above.
void InEachForm(const std::function<void()>& test);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_ROUTINES_GPU_FORMS_H_
