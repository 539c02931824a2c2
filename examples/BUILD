load("//bazel:cc.bzl", "clblast_binary", "clblast_c_binary")

package(default_visibility = [
    "//packaging:__pkg__",
    "//testing:__subpackages__",
])

exports_files(["sgemm.cc"])

clblast_binary(
    name = "sgemm",
    srcs = ["sgemm.cc"],
    deps = [
        "//clblast:api",
        "@clblast_system//:clhpp",
    ],
)

clblast_c_binary(
    name = "caches",
    srcs = ["caches.c"],
    deps = ["//clblast:api"],
)

clblast_binary(
    name = "tuning_api",
    srcs = ["tuning_api.cc"],
    deps = [
        "//clblast:api",
        "@clblast_system//:clhpp",
    ],
)
