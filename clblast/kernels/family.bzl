"""The targets of a kernel family's folder."""

load("//bazel:cc.bzl", "clblast_library")
load("//bazel:embed_cl.bzl", "embed_cl")

def kernel_family(name, srcs, hdrs, deps = [], cl_includes = [], users = []):
    """Defines `name`, which appends the family's launches to plans, and `parameters`.

    Args:
      name: The family.
      srcs: Its C++ sources, but for parameters.cc. They can include every FILE.cl.inc.
      hdrs: The headers that routines use.
      deps: What it needs beside the planner.
      cl_includes: What its kernels include beside their own and the common files.
      users: The packages that may use it beside the routines.
    """
    clblast_library(
        name = "parameters",
        srcs = ["parameters.cc"],
        hdrs = ["parameters.h"],
        visibility = ["//clblast/kernels:__pkg__"],
        deps = ["//clblast/kernels/common:parameter_rules"],
    )
    kernels = native.glob(["*.cl"])
    embed_cl(
        name = "sources",
        srcs = kernels,
        includes = kernels + cl_includes + ["//clblast/kernels/common:includes"],
    )
    clblast_library(
        name = name,
        srcs = srcs + [":sources"],
        hdrs = hdrs,
        visibility = users + ["//clblast/routines:__pkg__"],
        deps = deps + ["//clblast/kernels:planner"],
    )
