load("//clblast/kernels:family.bzl", "kernel_folder")

# The parts of a matrix product that several families build on.
kernel_folder(
    name = "product",
    hdrs = glob(["*.h"]),
    users = ["//clblast/kernels:__subpackages__"],
)
