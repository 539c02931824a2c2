// What the operating system knows about this process.

#ifndef CLBLAST_PLATFORM_PROCESS_H_
#define CLBLAST_PLATFORM_PROCESS_H_

#include <optional>
#include <string>
#include <vector>

namespace clblast::internal {

std::optional<std::string> EnvironmentVariable(const char* name);

// As NAME=VALUE.
std::vector<std::string> EnvironmentVariables();

// Keeps the shared library that has this code, ours or the user's, from being
// unloaded. Our globals are never destroyed, so each reload would leak them.
void StayLoaded();

// Without its folder or ".exe". The argument is main()'s argv[0].
std::string ProgramName(const char* first_argument);

// Has the terminal take the rest of the program's output as UTF-8.
void PrintInUtf8();

bool IsStandardErrorATerminal();

}  // namespace clblast::internal

#endif  // CLBLAST_PLATFORM_PROCESS_H_
