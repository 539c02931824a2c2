# The libraries that are timed, ours and its peers, behind one interface.

load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//testing/benchmarks:__pkg__",
])

clblast_library(
    name = "libraries",
    srcs = [
        "cublas.cc",
        "cublas_lt.cc",
        "cublas_lt.h",
        "cusolver.cc",
        "cusolver.h",
        "host_blas.cc",
        "opencl_libraries.cc",
        "shared_object.h",
        "signatures.h",
    ],
    hdrs = ["library.h"],
    linkopts = ["-ldl"],
    deps = [
        "//benchmarks/common:routines",
        "//clblast:api",
        "//testing/harness:device",
    ],
)
