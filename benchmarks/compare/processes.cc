#include "benchmarks/compare/processes.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include <system_error>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "nlohmann/json.hpp"

namespace clblast::benchmarks {
namespace {

using Words = std::vector<std::string>;

// Ours, POCL's, NVIDIA's, Intel's, Mesa's, AMD's, and the default of most.
constexpr const char* kCacheVariables[] = {
    "CLBLAST_CACHE_DIR", "POCL_CACHE_DIR",        "CUDA_CACHE_PATH",
    "NEO_CACHE_DIR",     "MESA_SHADER_CACHE_DIR", "AMD_COMGR_CACHE_DIR",
    "XDG_CACHE_HOME"};

class TemporaryFolder {
 public:
  TemporaryFolder()
      : path_(std::filesystem::temp_directory_path() / "clblast-bench-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
      throw std::system_error(errno, std::generic_category(), path_);
    }
  }
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

Words Environment() {
  Words entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    entries.emplace_back(*entry);
  }
  return entries;
}

Words EnvironmentWithCachesIn(const std::string& folder) {
  Words entries = Environment();
  for (const char* variable : kCacheVariables) {
    const std::string start = absl::StrCat(variable, "=");
    const auto sets_it = [&](const std::string& entry) {
      return absl::StartsWith(entry, start);
    };
    entries.erase(std::remove_if(entries.begin(), entries.end(), sets_it),
                  entries.end());
    entries.push_back(absl::StrCat(start, folder, "/", variable));
    std::filesystem::create_directory(absl::StrCat(folder, "/", variable));
  }
  return entries;
}

std::vector<char*> Pointers(Words& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

// The copy makes one call of each case, and prints only its errors.
pid_t Start(Words arguments, const Options& options, Words environment) {
  arguments.insert(arguments.begin(), {"clblast-bench", "--rounds=0"});
  if (!options.clblast_path.empty()) {
    arguments.push_back("--clblast=" + options.clblast_path);
  }
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null",
                                   O_WRONLY, 0);
  pid_t process = 0;
  const int error =
      posix_spawn(&process, "/proc/self/exe", &actions, nullptr,
                  Pointers(arguments).data(), Pointers(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "cannot start a process");
  }
  return process;
}

void Await(pid_t process) {
  while (waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
}

}  // namespace

void Precompile(const std::vector<Row>& rows, const Options& options) {
  Words libraries;
  for (Role role : options.libraries) {
    if (role != Role::kVendor) libraries.push_back(RoleNames().at(role));
  }
  if (libraries.empty()) return;
  // Neighbours share programs, so each process takes a run of rows.
  const size_t count = std::min(options.precompilers, rows.size());
  std::vector<Words> shares(count,
                            {"--libraries=" + absl::StrJoin(libraries, ",")});
  for (size_t i = 0; count > 0 && i < rows.size(); ++i) {
    shares[i * count / rows.size()].push_back(rows[i].test.name);
  }
  std::vector<pid_t> processes;
  processes.reserve(count);
  for (const Words& share : shares) {
    processes.push_back(Start(share, options, Environment()));
  }
  for (pid_t process : processes) Await(process);
}

Timing TimeFirstCall(const Case& test, Role role, const Options& options) {
  const TemporaryFolder folder;
  const std::string path = folder.path() + "/result.json";
  const std::string& library = RoleNames().at(role);
  Await(Start({test.name, "--libraries=" + library, "--json=" + path}, options,
              EnvironmentWithCachesIn(folder.path())));
  try {
    const nlohmann::json timing =
        nlohmann::json::parse(std::ifstream(path)).at("rows").at(0).at(library);
    if (timing.contains("failure")) return {{}, {}, timing.at("failure")};
    const double seconds = timing.at("first_call_seconds");
    return {seconds, seconds, ""};
  } catch (const nlohmann::json::exception&) {
    return {{}, {}, "its process ended with no result"};
  }
}

}  // namespace clblast::benchmarks
