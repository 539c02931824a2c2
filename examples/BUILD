load("//bazel:cc.bzl", "clblast_binary")

package(default_visibility = ["//testing:__subpackages__"])

exports_files(["sgemm.cc"])

clblast_binary(
    name = "sgemm",
    srcs = ["sgemm.cc"],
    deps = [
        "//clblast:api",
        "@clblast_system//:clhpp",
    ],
)
