// The library reads its settings once, so a case that changes them runs in a
// process of its own. `message` is a pattern for its standard error.

#ifndef CLBLAST_TESTING_NETLIB_OWN_PROCESS_H_
#define CLBLAST_TESTING_NETLIB_OWN_PROCESS_H_

#include <gtest/gtest.h>

#include <csignal>
#include <cstdlib>
#include <functional>
#include <map>
#include <string>

namespace clblast::testing {

using Variables = std::map<std::string, std::string>;

inline const Variables kAlways = {{"CLBLAST_NETLIB_OFFLOAD", "always"}};
inline const Variables kFrom32 = {{"CLBLAST_NETLIB_MIN_SIZE", "32"}};
inline constexpr char kSilence[] = "^$";

[[noreturn]] inline void RunAndExit(const Variables& variables,
                                    const std::function<void()>& body) {
  for (const auto& [name, value] : variables) {
    setenv(name.c_str(), value.c_str(), 1);
  }
  body();
  std::_Exit(::testing::Test::HasFailure() ? 2 : 0);
}

inline void ExpectPass(const Variables& variables, const char* message,
                       const std::function<void()>& body) {
  EXPECT_EXIT(RunAndExit(variables, body), ::testing::ExitedWithCode(0),
              message);
}

inline void ExpectAbort(const Variables& variables, const char* message,
                        const std::function<void()>& body) {
  EXPECT_EXIT(RunAndExit(variables, body), ::testing::KilledBySignal(SIGABRT),
              message);
}

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_NETLIB_OWN_PROCESS_H_
