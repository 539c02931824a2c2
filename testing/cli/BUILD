load("//bazel:script.bzl", "script_test")

script_test(
    name = "cli_test",
    timeout = "long",
    src = "cli_test.py",
    data = [
        "//clblast/cli:clblast",
        "//examples:caches",
    ],
)
