// What the operating system knows about this process.

#ifndef CLBLAST_PLATFORM_PROCESS_H_
#define CLBLAST_PLATFORM_PROCESS_H_

#include <string>
#include <vector>

namespace clblast::internal {

// As NAME=VALUE.
std::vector<std::string> EnvironmentVariables();

// Null if the library is not loaded already, or lacks the function.
void* FindLoadedFunction(const char* library, const char* name);

bool IsStandardErrorATerminal();

}  // namespace clblast::internal

#endif  // CLBLAST_PLATFORM_PROCESS_H_
