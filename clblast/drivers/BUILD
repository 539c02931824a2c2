load("//bazel:cc.bzl", "clblast_library")

clblast_library(
    name = "drivers",
    srcs = glob(["*.cc"]),
    hdrs = ["driver.h"],
    visibility = [
        "//clblast/cache:__pkg__",
        "//clblast/dispatch:__pkg__",
        "//clblast/runtime:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = [
        "//clblast/core:device_info",
        "//clblast/core:error",
        "//clblast/core:handle",
        "//clblast/core:program_key",
        "//clblast/platform:process",
    ],
)
