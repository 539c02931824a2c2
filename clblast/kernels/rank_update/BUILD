load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "rank_update",
    srcs = ["rank_update.cc"],
    hdrs = ["rank_update.h"],
    deps = ["//clblast/kernels/common:launch_blocks"],
)
