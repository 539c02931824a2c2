#include "clblast/database/tuning_files.h"

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <set>
#include <system_error>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "clblast/core/error.h"
#include "clblast/core/files.h"
#include "clblast/core/scalar.h"

namespace clblast::internal {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr StatusCode kCode = StatusCode::kDatabaseError;

// Stops at the first thing that is too deep, or that a rewrite would lose.
absl::StatusOr<Json> Parse(const std::string& text) {
  std::vector<std::set<std::string>> keys;
  const auto watch = [&keys](int depth, Json::parse_event_t event,
                             const Json& parsed) {
    if (depth > kMaxTuningFileDepth) {
      throw std::runtime_error(absl::StrCat("it is nested more than ",
                                            kMaxTuningFileDepth, " deep"));
    }
    if (event == Json::parse_event_t::object_start) keys.emplace_back();
    if (event == Json::parse_event_t::object_end) keys.pop_back();
    if (event == Json::parse_event_t::key &&
        !keys.back().insert(parsed.get<std::string>()).second) {
      throw std::runtime_error("an object has the key " + parsed.dump() +
                               " twice");
    }
    return true;
  };
  try {
    return Json::parse(text, watch);
  } catch (const Json::exception& exception) {
    const absl::string_view what = exception.what();
    return Error(kCode, "it is not JSON in UTF-8:%s",
                 what.substr(what.find(']') + 1, 200));
  } catch (const std::runtime_error& refusal) {
    return Error(kCode, "%s", refusal.what());
  }
}

// The file, with the three members that this format requires.
absl::StatusOr<Json> ReadDocument(const fs::path& path) {
  CLBLAST_ASSIGN_OR_RETURN(text,
                           ReadFile(path, kMaxTuningFileBytes, Trust::kAnyone));
  CLBLAST_ASSIGN_OR_RETURN(document, Parse(text));
  const auto member = [&document](const char* name) {
    return document.is_object() ? document.value(name, Json()) : Json();
  };
  if (!member("format").is_number_unsigned() || member("format") == 0) {
    return Error(kCode, "it has no \"format\" number");
  }
  if (member("format") != kTuningFormat) {
    return Error(
        kCode,
        "it has format %s, from a newer release; this one reads format %d",
        member("format").dump(), kTuningFormat);
  }
  if (!member("device").is_string()) {
    return Error(kCode, "it has no \"device\" string");
  }
  if (!member("kernels").is_object()) {
    return Error(kCode, "it has no \"kernels\" object");
  }
  for (const auto& [kernel, precisions] : document["kernels"].items()) {
    if (!precisions.is_object()) {
      return Error(kCode, "%s is not an object", kernel);
    }
  }
  return std::move(document);
}

absl::StatusOr<Entry> EntryOf(const std::string& kernel,
                              const std::string& precision_name,
                              const Json& values) {
  const auto* precision = std::find_if(
      kPrecisions.begin(), kPrecisions.end(),
      [&](Precision known) { return precision_name == NameOf(known); });
  if (precision == kPrecisions.end()) {
    return Error(kCode,
                 "the precisions are half, single, double, complex single and "
                 "complex double");
  }
  if (!values.is_object()) return Error(kCode, "it is not an object");
  Entry entry = {kernel, *precision, {}, ""};
  for (const auto& [name, value] : values.items()) {
    if (!value.is_number_unsigned()) {
      return Error(kCode, "%s is %s, but must be a whole number", name,
                   value.dump());
    }
    entry.values[name] = value.get<std::size_t>();
  }
  return entry;
}

std::vector<fs::path> JsonFilesIn(const fs::path& folder,
                                  const fs::path& last) {
  std::vector<fs::path> paths;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; entry != end;
       entry.increment(error)) {
    if (absl::AsciiStrToLower(entry->path().extension().string()) == ".json") {
      paths.push_back(entry->path());
    }
  }
  std::sort(paths.begin(), paths.end(),
            [&](const fs::path& a, const fs::path& b) {
              return std::pair(a == last, a) < std::pair(b == last, b);
            });
  return paths;
}

absl::Status Update(const fs::path& path, const std::string& device,
                    const std::vector<Entry>& entries) {
  CLBLAST_RETURN_IF_ERROR(MakeFolder(path.parent_path()));
  // Another tuner's results must not arrive between our reading and our
  // writing.
  const absl::StatusOr<FileDescriptor> lock = LockFolder(path.parent_path());
  CLBLAST_RETURN_IF_ERROR(lock.status());
  Json document = {{"format", kTuningFormat},
                   {"device", device},
                   {"kernels", Json::object()}};
  fs::path target = path;
  fs::perms permissions = fs::perms::owner_write | fs::perms::owner_read |
                          fs::perms::group_read | fs::perms::others_read;
  std::error_code error;
  if (fs::exists(fs::symlink_status(path, error))) {
    CLBLAST_ASSIGN_OR_RETURN(existing, ReadDocument(path));
    if (existing["device"] != device) {
      return Error(kCode, "it is for the device %s", existing["device"].dump());
    }
    document = std::move(existing);
    // A link stays a link.
    target = fs::canonical(path, error);
    permissions = fs::status(path, error).permissions();
  }
  if (entries.empty()) return absl::OkStatus();

  for (const Entry& entry : entries) {
    document["kernels"][entry.kernel][NameOf(entry.precision)] =
        std::map(entry.values.begin(), entry.values.end());
  }
  const std::string text = document.dump(2) + "\n";
  if (static_cast<Index>(text.size()) > kMaxTuningFileBytes) {
    return Error(kCode, "it would grow past %d bytes", kMaxTuningFileBytes);
  }
  return WriteFileAtomically(target, text, static_cast<mode_t>(permissions));
}

}  // namespace

fs::path TuningFileOf(const fs::path& folder, const std::string& device) {
  std::string name = device.substr(0, 200);
  std::replace_if(
      name.begin(), name.end(), [](char c) { return !absl::ascii_isalnum(c); },
      '-');
  return folder / (name + ".json");
}

std::vector<Entry> ReadTuningFiles(const fs::path& folder,
                                   const std::string& device,
                                   std::vector<std::string>& problems) {
  std::vector<Entry> entries;
  for (const fs::path& path :
       JsonFilesIn(folder, TuningFileOf(folder, device))) {
    const absl::StatusOr<Json> document = ReadDocument(path);
    if (!document.ok()) {
      problems.push_back(
          absl::StrCat(path.string(), ": ", document.status().message()));
    }
    if (!document.ok() || document->at("device") != device) continue;
    for (const auto& [kernel, precisions] : document->at("kernels").items()) {
      for (const auto& [precision, values] : precisions.items()) {
        absl::StatusOr<Entry> entry = EntryOf(kernel, precision, values);
        if (entry.ok()) {
          entries.emplace_back(*std::move(entry)).origin = path;
        } else {
          problems.push_back(absl::StrCat(path.string(), ": ", kernel, " in ",
                                          precision, ": ",
                                          entry.status().message()));
        }
      }
    }
  }
  return entries;
}

absl::Status UpdateTuningFile(const fs::path& folder, const std::string& device,
                              const std::vector<Entry>& entries) {
  if (folder.empty()) {
    return Error(kCode,
                 "there is no folder for tuning files: set CLBLAST_TUNING_DIR");
  }
  const fs::path path = TuningFileOf(folder, device);
  const absl::Status status = Update(path, device, entries);
  return status.ok() ? status
                     : Error(kCode, "%s is left as it is: %s", path.string(),
                             status.message());
}

}  // namespace clblast::internal
