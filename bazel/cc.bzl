"""The C++ rules with our compiler flags, since users do not read our .bazelrc."""

load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")

_WARNINGS = ["-Wall", "-Wextra", "-Wshadow"]
_C_FLAGS = ["-std=c99", "-pedantic"] + _WARNINGS
_CXX_FLAGS = ["-std=c++17"] + _WARNINGS

# pkg-config names all of Abseil's small libraries; keep those that are used.
_LINK_FLAGS = ["-Wl,--as-needed"]

def clblast_library(name, **kwargs):
    cc_library(name = name, copts = _CXX_FLAGS, linkstatic = True, **kwargs)

def clblast_module(name, **kwargs):
    """A library of NAME.h, and of NAME.cc if there is one."""
    clblast_library(name = name, srcs = native.glob([name + ".cc"], allow_empty = True), hdrs = [name + ".h"], **kwargs)

def clblast_binary(name, linkopts = [], **kwargs):
    cc_binary(name = name, copts = _CXX_FLAGS, linkopts = _LINK_FLAGS + linkopts, **kwargs)

def clblast_test(name, deps = [], **kwargs):
    cc_test(
        name = name,
        copts = _CXX_FLAGS,
        linkopts = _LINK_FLAGS,
        linkstatic = True,
        deps = deps + ["@clblast_system//:gtest_main"],
        **kwargs
    )

def clblast_c_binary(name, **kwargs):
    cc_binary(name = name, copts = _C_FLAGS, linkopts = _LINK_FLAGS, **kwargs)

def clblast_c_test(name, **kwargs):
    cc_test(
        name = name,
        copts = _C_FLAGS,
        linkopts = _LINK_FLAGS,
        linkstatic = True,
        **kwargs
    )
