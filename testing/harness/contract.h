// What every routine promises beside its result.

#ifndef CLBLAST_TESTING_HARNESS_CONTRACT_H_
#define CLBLAST_TESTING_HARNESS_CONTRACT_H_

#include <deque>

#include "testing/harness/api_call.h"

namespace clblast::testing {

// The statuses that blame an operand.
struct Blame {
  StatusCode step;
  StatusCode buffer;
  StatusCode size;
};

Blame BlameFor(char letter);

// `call` has just run on `operands`, with the right result. Checks that
// - each bad argument gets its status, a message and no event, and writes
// nothing;
// - buffers of exactly the required size are enough;
// - sub-buffers serve as well;
// - it does not wait for a queue that is held back;
// - it gives the same bits again, on an out-of-order queue too.
void CheckContract(const ApiCall& call, std::deque<Operand>& operands);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_CONTRACT_H_
