#include "clblast/netlib/settings.h"

#include <charconv>
#include <cstdlib>
#include <optional>
#include <string>

#include "clblast/netlib/messages.h"

namespace clblast::netlib {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::optional<size_t> Number(const char* name) {
  const std::string text = Variable(name);
  if (text.empty()) return std::nullopt;
  size_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, number);
  if (error != std::errc() || stop != end) {
    Abort(name + (" is '" + text + "', but must be a whole number, 0 or more"));
  }
  return number;
}

}  // namespace

Settings ReadSettings() {
  const std::string offload = Variable("CLBLAST_NETLIB_OFFLOAD");
  if (!offload.empty() && offload != "always" && offload != "default") {
    Abort("CLBLAST_NETLIB_OFFLOAD is '" + offload +
          "', but must be 'default' or 'always'");
  }
  const std::string log = Variable("CLBLAST_LOG");
  Settings settings;
  settings.always_offloads = offload == "always";
  settings.min_size =
      Number("CLBLAST_NETLIB_MIN_SIZE").value_or(kDefaultMinSize);
  const std::optional<size_t> platform = Number("CLBLAST_PLATFORM");
  const std::optional<size_t> device = Number("CLBLAST_DEVICE");
  settings.names_a_device = platform || device;
  settings.log = !log.empty() && log != "0";
  return settings;
}

}  // namespace clblast::netlib
