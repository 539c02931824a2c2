exports_files(
    glob(["*.md"]),
    visibility = ["//testing:__subpackages__"],
)
