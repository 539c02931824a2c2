load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "panel",
    hdrs = ["panel.h"],
    deps = [
        "//clblast/kernels/pack",
        "//clblast/kernels/solve",
    ],
)
