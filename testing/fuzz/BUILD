load("//bazel:cc.bzl", "clblast_binary", "clblast_library", "clblast_test")

clblast_library(
    name = "fuzz_target",
    testonly = True,
    srcs = ["fuzz_target.cc"],
    hdrs = ["fuzz_target.h"],
)

clblast_library(
    name = "cache_entry",
    testonly = True,
    srcs = ["cache_entry.cc"],
    deps = [
        ":fuzz_target",
        "//clblast/cache:disk_cache",
        "//clblast/platform:files",
    ],
    alwayslink = True,
)

clblast_library(
    name = "tuning_file",
    testonly = True,
    srcs = ["tuning_file.cc"],
    deps = [
        ":fuzz_target",
        "//clblast/database",
        "//clblast/database:tuning_files",
        "//clblast/platform:files",
        "//clblast/routines:every_kernel",
        "//testing/unit:made_up_devices",
    ],
    alwayslink = True,
)

READERS = [
    "cache_entry",
    "tuning_file",
]

# These need --config=fuzz: see run.sh.
[
    clblast_binary(
        name = reader + "_fuzzer",
        testonly = True,
        linkopts = ["-fsanitize=fuzzer"],
        tags = ["manual"],
        deps = [reader],
    )
    for reader in READERS
]

# The seeds, and inputs that once were findings, with any compiler.
[
    clblast_test(
        name = reader + "_test",
        size = "small",
        srcs = ["replay_test.cc"],
        data = glob(["corpus/%s/*" % reader]),
        env = {"CORPUS": "testing/fuzz/corpus/" + reader},
        deps = [
            reader,
            ":fuzz_target",
            "//clblast/platform:files",
        ],
    )
    for reader in READERS
]
