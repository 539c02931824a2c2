// For what happens once in a process: reading the environment, starting the
// driver, meeting a device.

#ifndef CLBLAST_TESTING_PROMISES_FRESH_PROCESS_H_
#define CLBLAST_TESTING_PROMISES_FRESH_PROCESS_H_

#include <functional>
#include <map>
#include <string>

namespace clblast::testing {

using Variables = std::map<std::string, std::string>;

// Starts this test again in a new process, and runs `body` there. Call it first
// in a test. The disk cache is on, as it is for users, and empty. If `body`
// skips, so does the test.
void InFreshProcess(const Variables& variables,
                    const std::function<void()>& body);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_PROMISES_FRESH_PROCESS_H_
