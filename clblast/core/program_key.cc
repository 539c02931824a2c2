#include "clblast/core/program_key.h"

#include "absl/strings/str_cat.h"

namespace clblast::internal {

std::string ProgramKey::Defines() const {
  std::string defines = absl::StrCat(
      "-DREAL=", types.input.is_double() ? "double" : "float",
      " -DPARTS=", types.input.parts(), " -DINPUT=", types.input->encoding,
      " -DOUTPUT=", types.output->encoding);
  for (int i = 0; i < kMaxMacros && source->macros[i] != nullptr; ++i) {
    absl::StrAppend(&defines, " -D", source->macros[i], "=", values[i]);
  }
  return defines;
}

}  // namespace clblast::internal
