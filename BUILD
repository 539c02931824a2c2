exports_files([
    ".bazelversion",
    ".clang-tidy",
    "LICENSE",
    "bazelw",
])
