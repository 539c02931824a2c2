load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "reduce",
    srcs = ["reduce.cc"],
    hdrs = ["reduce.h"],
)
