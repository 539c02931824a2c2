"""The targets of a folder of kernels."""

load("//bazel:cc.bzl", "clblast_library")
load("//bazel:embed_cl.bzl", "embed_cl")

def kernel_folder(name, hdrs = [], deps = [], cl_includes = [], users = []):
    """Defines `name` from all of the folder's sources, and `includes` from its OpenCL C.

    Args:
      name: The folder. Its C++ sources can include FILE.cl.h for each FILE.cl.
      hdrs: The headers that other packages use.
      deps: What it needs beside the planner.
      cl_includes: What its kernels include beside their own and the common files.
      users: The packages that may use it.
    """
    native.filegroup(name = "includes", srcs = native.glob(["*.cl"]), visibility = users)
    embed_cl(
        name = "sources",
        srcs = [":includes"],
        includes = cl_includes + [":includes", "//clblast/kernels/common:includes"],
    )
    clblast_library(
        name = name,
        srcs = native.glob(["*.cc", "*.h"], exclude = hdrs + ["parameters.h"]) + [":sources"],
        hdrs = hdrs,
        visibility = users,
        deps = deps + ["//clblast/kernels:planner"],
    )

def kernel_family(name, users = [], **kwargs):
    """As kernel_folder, for the routines to use, and with a target for parameters.h."""
    clblast_library(
        name = "parameters",
        hdrs = ["parameters.h"],
        visibility = ["//clblast/kernels:__pkg__"],
        deps = ["//clblast/kernels/common:parameter_rules"],
    )
    kernel_folder(name, users = users + ["//clblast/routines:__subpackages__"], **kwargs)

def gemm_variants(name, cl_includes = []):
    """As kernel_folder, for variants of GEMM."""
    kernel_folder(
        name,
        deps = ["//clblast/kernels/gemm:variant"],
        cl_includes = cl_includes + ["//clblast/kernels/gemm:shared_includes", "//clblast/kernels/product:includes"],
        users = ["//clblast/kernels/gemm:__subpackages__"],
    )
