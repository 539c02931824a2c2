load("//bazel:script.bzl", "script_binary")

package(default_visibility = [
    "//clblast/netlib:__pkg__",
    "//testing:__subpackages__",
])

exports_files(["netlib_generate.py"])

filegroup(
    name = "sources",
    srcs = glob(["*.py"]),
)

# Rewrites the checked-in header: ./bazelw run //clblast/netlib/generator -- write
script_binary(
    name = "generator",
    src = "netlib_generate.py",
    data = [":sources"],
)
