load("//bazel:cc.bzl", "clblast_binary", "clblast_library")
load("//bazel:script.bzl", "script_binary")

package(default_visibility = ["//packaging:__pkg__"])

clblast_library(
    name = "libraries",
    srcs = [
        "cublas.cc",
        "openblas.cc",
        "opencl_libraries.cc",
        "shared_object.h",
    ],
    hdrs = ["library.h"],
    linkopts = ["-ldl"],
    deps = [
        "//testing/harness:device",
        "//testing/harness:elements",
    ],
)

clblast_library(
    name = "comparison",
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = [
        ":libraries",
        "@clblast_system//:benchmark",
    ],
)

clblast_binary(
    name = "gemm",
    srcs = ["gemm.cc"],
    deps = [":comparison"],
)

exports_files(["tuning.sh"])

# ./bazelw run //benchmarks:tuning -- SIDE SECONDS
script_binary(
    name = "tuning",
    src = "tuning.sh",
    args = [
        "$(rootpath //clblast/cli:clblast)",
        "$(rootpath :gemm)",
    ],
    data = [
        ":gemm",
        "//clblast/cli:clblast",
    ],
)
