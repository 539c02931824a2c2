#include "clblast/netlib/route.h"

#include <string>

#include "clblast/netlib/loaded_libraries.h"
#include "clblast/netlib/messages.h"
#include "clblast/netlib/xerbla.h"

namespace clblast::netlib {

void Route::Search() {
  host_ = FindHostFunction(name_);
  has_searched_ = true;
}

bool Route::Settle(const Outcome& outcome) {
  if (outcome.is_done()) return true;
  const Settings& settings = GetSettings();
  if (outcome.illegal_position != 0) {
    // The host judges small calls, so let it judge large ones alike.
    if (!settings.always_offloads && HasHost()) return false;
    ReportIllegalArgument(name_, outcome.illegal_position);
    return true;
  }
  const std::string name = name_;
  if (!HasHost()) {
    Abort("no host BLAS has " + name + ", and " + outcome.refusal);
  }
  static std::atomic<bool> has_warned = false;
  if (settings.log ||
      (settings.always_offloads && !has_warned.exchange(true))) {
    Warn(name + " goes to the host's BLAS, because " + outcome.refusal);
  }
  return false;
}

}  // namespace clblast::netlib
