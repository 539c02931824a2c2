#include "clblast/api/version.h"

#include "absl/strings/str_format.h"
#include "clblast.h"
#include "clblast/api/version_number.h"
#include "clblast_c.h"

const char* CLBlastGetImplementationVersion() {
  return clblast::internal::kVersion;
}

namespace clblast {

std::string GetImplementationVersion() { return internal::kVersion; }

std::string internal::VersionLine(const std::string& program) {
  return absl::StrFormat(
      "%s %s (an independent implementation of CLBlast's interface %d.%d.%d)",
      program, kVersion, CLBLAST_VERSION_MAJOR, CLBLAST_VERSION_MINOR,
      CLBLAST_VERSION_PATCH);
}

}  // namespace clblast
