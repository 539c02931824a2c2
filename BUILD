exports_files([
    ".clang-tidy",
    "LICENSE",
    "MODULE.bazel",
])
