#include "testing/promises/fresh_process.h"

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "gtest/gtest.h"

namespace clblast::testing {
namespace {

constexpr int kSkipped = 77;

[[noreturn]] void RunAndExit(const Variables& variables,
                             const std::function<void()>& body) {
  std::string folder = ::testing::TempDir() + "cache-XXXXXX";
  if (mkdtemp(folder.data()) == nullptr) std::abort();
  setenv("CLBLAST_CACHE_DIR", folder.c_str(), 1);
  for (const auto& [name, value] : variables) {
    setenv(name.c_str(), value.c_str(), 1);
  }
  body();
  std::filesystem::remove_all(folder);
  // GoogleTest prints nothing in such a process.
  const ::testing::TestResult& result =
      *::testing::UnitTest::GetInstance()->current_test_info()->result();
  for (int i = 0; i < result.total_part_count(); ++i) {
    std::cerr << result.GetTestPartResult(i);
  }
  std::_Exit(result.Failed() ? 1 : result.Skipped() ? kSkipped : 0);
}

}  // namespace

void InFreshProcess(const Variables& variables,
                    const std::function<void()>& body) {
  ::testing::GTEST_FLAG(death_test_style) = "threadsafe";
  bool is_skipped = false;
  const auto has_not_failed = [&](int status) {
    is_skipped = ::testing::ExitedWithCode(kSkipped)(status);
    return is_skipped || ::testing::ExitedWithCode(0)(status);
  };
  EXPECT_EXIT(RunAndExit(variables, body), has_not_failed, "");
  if (is_skipped) GTEST_SKIP() << "by its fresh process";
}

}  // namespace clblast::testing
