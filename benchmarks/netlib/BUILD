load("//bazel:cc.bzl", "clblast_binary")

# ./bazelw run //benchmarks/netlib -- [ROUTINE...] [SIZE...]
clblast_binary(
    name = "netlib",
    srcs = ["netlib.cc"],
    linkopts = ["-ldl"],
    deps = [
        "//clblast/netlib",
        "@clblast_system//:abseil",
    ],
)
