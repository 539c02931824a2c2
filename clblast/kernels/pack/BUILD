load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "pack",
    hdrs = [
        "align.h",
        "convert.h",
        "convolution.h",
        "copy.h",
    ],
    users = ["//clblast/kernels:__subpackages__"],
)
