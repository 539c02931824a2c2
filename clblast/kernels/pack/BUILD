load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "pack",
    srcs = [
        "convolution.cc",
        "copy.cc",
    ],
    hdrs = [
        "convolution.h",
        "copy.h",
    ],
    users = ["//clblast/kernels:__subpackages__"],
    deps = ["//clblast/kernels/common:launch_blocks"],
)
