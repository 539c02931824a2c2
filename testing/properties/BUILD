load("//bazel:cc.bzl", "clblast_library", "clblast_test")

clblast_library(
    name = "tests",
    testonly = True,
    srcs = [
        "bad_arguments.cc",
        "bad_arguments.h",
        "properties_test.cc",
    ],
    visibility = ["//testing:__subpackages__"],
    deps = [
        "//testing/harness:interposer",
        "//testing/trials:catalog",
    ],
    alwayslink = True,
)

clblast_test(
    name = "properties_test",
    timeout = "eternal",
    args = ["--gtest_filter=-Soak*"],
    tags = ["oclgrind"],
    deps = [":tests"],
)

clblast_test(
    name = "soak_test",
    timeout = "eternal",
    args = ["--gtest_filter=Soak*"],
    tags = ["soak"],
    deps = [":tests"],
)
