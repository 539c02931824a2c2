// What the commands print for --version.

#ifndef CLBLAST_API_VERSION_H_
#define CLBLAST_API_VERSION_H_

#include <string>

namespace clblast::internal {

// The program's name, our version and the level of CLBlast's interface.
std::string VersionLine(const std::string& program);

}  // namespace clblast::internal

#endif  // CLBLAST_API_VERSION_H_
