load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "map",
    srcs = ["map.cc"],
    hdrs = ["map.h"],
)
