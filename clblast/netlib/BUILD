load("//bazel:cc.bzl", "clblast_binary", "clblast_library")

package(default_visibility = ["//visibility:private"])

exports_files(
    ["include/clblast_netlib_c.h"],
    visibility = [
        "//packaging:__pkg__",
        "//testing:__subpackages__",
    ],
)

# clblast_netlib_c.h, and all that it declares.
clblast_library(
    name = "netlib",
    srcs = ["libclblast_netlib.so.1"],
    hdrs = ["include/clblast_netlib_c.h"],
    includes = ["include"],
    visibility = ["//visibility:public"],
    deps = [":libclblast"],
)

clblast_binary(
    name = "libclblast_netlib.so.1",
    srcs = ["entry_points.cc"],
    linkopts = [
        "-Wl,-soname,libclblast_netlib.so.1",
        "-Wl,--version-script,$(location exports.lds)",
        "-Wl,-z,defs",
        # The context and the fork handler outlive a dlclose.
        "-Wl,-z,nodelete",
    ],
    linkshared = True,
    visibility = ["//visibility:public"],
    deps = [
        "exports.lds",
        ":route",
        ":routines",
    ],
)

# The shared library, so that a program which uses both has one set of caches.
clblast_library(
    name = "libclblast",
    srcs = ["//clblast:libclblast.so.1"],
    deps = ["//clblast/api:headers"],
)

genrule(
    name = "forwarders",
    srcs = ["//clblast/netlib/generator:sources"],
    outs = ["forwarders.inc"],
    cmd = "python3 -B $(location //clblast/netlib/generator:netlib_generate.py) forwarders >$@",
    tools = ["//clblast/netlib/generator:netlib_generate.py"],
)

clblast_library(
    name = "routines",
    hdrs = [
        "arguments.h",
        "extensions.h",
        "fortran.h",
        "level1.h",
        "level2.h",
        "level3.h",
        "offload.h",
    ],
    textual_hdrs = ["forwarders.inc"],
    deps = [":device"],
)

clblast_library(
    name = "route",
    srcs = [
        "route.cc",
        "xerbla.cc",
        "xerbla.h",
    ],
    hdrs = ["route.h"],
    deps = [
        ":device",
        ":loaded_libraries",
        ":settings",
    ],
)

clblast_library(
    name = "device",
    srcs = [
        "buffers.cc",
        "buffers.h",
        "chosen_device.cc",
        "copier.cc",
        "copier.h",
        "device.cc",
        "quiet_floats.h",
    ],
    hdrs = [
        "chosen_device.h",
        "device.h",
        "outcome.h",
        "region.h",
    ],
    linkopts = ["-pthread"],
    deps = [
        ":libclblast",
        ":loaded_libraries",
        ":settings",
        "//clblast/cache:handle",
        "//clblast/device_list",
    ],
)

clblast_library(
    name = "loaded_libraries",
    srcs = ["loaded_libraries.cc"],
    hdrs = ["loaded_libraries.h"],
    linkopts = ["-ldl"],
)

clblast_library(
    name = "settings",
    srcs = [
        "messages.cc",
        "settings.cc",
    ],
    hdrs = [
        "messages.h",
        "settings.h",
    ],
)
