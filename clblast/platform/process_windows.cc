#ifdef _WIN32

#include <cstdio>
#include <cstdlib>
#include <cwchar>
#include <filesystem>

#include "clblast/platform/process.h"
#include "clblast/platform/win32.h"

namespace clblast::internal {

// Not getenv(), which reads a copy that belongs to one C runtime. The program
// may well have another.
std::optional<std::string> EnvironmentVariable(const char* name) {
  std::wstring value(kMaxTextUnits, L'\0');
  const std::wstring wide_name = Utf16(name);
  SetLastError(ERROR_SUCCESS);
  const DWORD size =
      GetEnvironmentVariableW(wide_name.c_str(), value.data(), kMaxTextUnits);
  if (size == 0 && GetLastError() != ERROR_SUCCESS) return std::nullopt;
  return Utf8(value.c_str());
}

std::vector<std::string> EnvironmentVariables() {
  std::vector<std::string> lines;
  wchar_t* const all = GetEnvironmentStringsW();
  if (all == nullptr) return lines;
  for (wchar_t* line = all; *line != 0; line += std::wcslen(line) + 1) {
    lines.push_back(Utf8(line));
  }
  FreeEnvironmentStringsW(all);
  return lines;
}

void StayLoaded() {
  static const wchar_t kInThisLibrary = 0;
  HMODULE module = nullptr;
  GetModuleHandleExW(
      GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
      &kInThisLibrary, &module);
}

// The argument has lost the letters that the code page lacks.
std::string ProgramName(const char*) {
  std::wstring path(kMaxTextUnits, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), kMaxTextUnits));
  return Utf8(std::filesystem::path(path).stem().native());
}

void PrintInUtf8() {
  // The console outlives the program.
  static const UINT kBefore = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] {
    std::fflush(nullptr);
    SetConsoleOutputCP(kBefore);
  });
}

bool IsStandardErrorATerminal() {
  DWORD mode = 0;
  return GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0;
}

}  // namespace clblast::internal

#endif  // _WIN32
