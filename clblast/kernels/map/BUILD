load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "map",
    srcs = [
        "layout.h",
        "map.cc",
        "map_native.cc",
        "map_native.h",
    ],
    hdrs = ["map.h"],
    deps = ["//clblast/kernels/common:native"],
)
