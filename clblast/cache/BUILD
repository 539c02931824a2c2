load("//bazel:cc.bzl", "clblast_module")

package(default_visibility = [
    "//clblast/cli:__pkg__",
    "//clblast/dispatch:__pkg__",
    "//clblast/runtime:__pkg__",
    "//testing:__subpackages__",
])

clblast_module(
    name = "compiler",
    visibility = ["//visibility:private"],
    deps = [
        "//clblast/core:handle",
        "//clblast/drivers",
        "//clblast/platform:environment",
    ],
)

clblast_module(
    name = "program",
    deps = [
        "//clblast/core:error",
        "//clblast/core:handle",
    ],
)

clblast_module(
    name = "disk_cache",
    deps = [
        "//clblast/platform:files",
        "@clblast_system//:xxhash",
    ],
)

clblast_module(
    name = "binary_cache",
    deps = [
        ":compiler",
        ":disk_cache",
        ":program",
        "//clblast/platform:log",
    ],
)

clblast_module(
    name = "program_cache",
    deps = [":binary_cache"],
)
