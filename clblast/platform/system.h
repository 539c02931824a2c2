// What the library has been compiled for.

#ifndef CLBLAST_PLATFORM_SYSTEM_H_
#define CLBLAST_PLATFORM_SYSTEM_H_

namespace clblast::internal {

// Linux stands for any other Unix too.
enum class System { kLinux, kAndroid, kMacOs, kWindows };

#if defined(_WIN32)
constexpr System kSystem = System::kWindows;
#elif defined(__APPLE__)
constexpr System kSystem = System::kMacOs;
#elif defined(__ANDROID__)
constexpr System kSystem = System::kAndroid;
#else
constexpr System kSystem = System::kLinux;
#endif

#if defined(__aarch64__) || defined(_M_ARM64)
constexpr bool kIsArm64 = true;
#else
constexpr bool kIsArm64 = false;
#endif

}  // namespace clblast::internal

#endif  // CLBLAST_PLATFORM_SYSTEM_H_
