load("//bazel:script.bzl", "script_binary")

package(default_visibility = [
    "//clblast/api:__pkg__",
    "//testing:__subpackages__",
])

exports_files(["generate.py"])

filegroup(
    name = "sources",
    srcs = glob(["*.py"]),
)

# Rewrites the checked-in outputs: ./bazelw run //clblast/api/generator -- write
script_binary(
    name = "generator",
    src = "generate.py",
    data = [":sources"],
)
