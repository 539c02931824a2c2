// Parameters as our own sources spell them: "WGS=64 WPT=1".

#ifndef CLBLAST_DATABASE_PARAMETER_TEXT_H_
#define CLBLAST_DATABASE_PARAMETER_TEXT_H_

#include "absl/strings/string_view.h"
#include "clblast/database/entry.h"

namespace clblast::internal {

// Not for a user's input: it throws if a value is no number.
ParameterMap ParseParameters(absl::string_view text);

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_PARAMETER_TEXT_H_
