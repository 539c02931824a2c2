load("//bazel:cc.bzl", "clblast_module")

# All that differs between operating systems and processors.
package(default_visibility = [
    "//clblast:__subpackages__",
    "//testing:__subpackages__",
])

clblast_module(name = "float_mode")

clblast_module(
    name = "process",
    linkopts = ["-ldl"],
)

clblast_module(
    name = "environment",
    deps = ["//clblast/core:error"],
)

clblast_module(
    name = "log",
    deps = [":environment"],
)

clblast_module(
    name = "files",
    deps = [
        "//clblast/core:data_type",
        "//clblast/core:error",
    ],
)
