load("//bazel:cc.bzl", "clblast_binary", "clblast_library", "clblast_module", "clblast_test")
load("//bazel:script.bzl", "script_test")

package(default_testonly = True)

clblast_module(
    name = "numbers",
    testonly = False,
    visibility = ["//benchmarks:__subpackages__"],
    deps = ["//clblast:api"],
)

clblast_module(
    name = "host_tensor",
    deps = [
        ":numbers",
        "//testing/harness:device",
    ],
)

clblast_module(
    name = "product",
    visibility = ["//testing:__subpackages__"],
    deps = [
        ":host_tensor",
        "//testing/harness",
    ],
)

clblast_module(
    name = "only_kernel",
    visibility = ["//testing:__subpackages__"],
    deps = [
        "//clblast/kernels/gemm",
        "//testing/harness",
    ],
)

clblast_library(
    name = "tests",
    srcs = [
        "convert_test.cc",
        "epilogue_test.cc",
        "kernels_test.cc",
        "promises_test.cc",
        "refusals_test.cc",
        "types_test.cc",
    ],
    deps = [
        ":only_kernel",
        ":product",
        "//testing/harness:interposer",
        "//testing/routines:gpu_forms",
    ],
    alwayslink = True,
)

# One program, so that each kernel is compiled once.
clblast_test(
    name = "matmul_test",
    timeout = "eternal",
    args = ["--gtest_filter=-Exhaustive*"],
    shard_count = 2,
    visibility = ["//packaging:__pkg__"],
    deps = [":tests"],
)

clblast_test(
    name = "exhaustive_test",
    timeout = "eternal",
    args = ["--gtest_filter=Exhaustive*"],
    shard_count = 2,
    tags = ["exhaustive"],
    deps = [":tests"],
)

# Few and small enough for a simulator.
clblast_test(
    name = "simulated_test",
    timeout = "eternal",
    args = ["--gtest_filter=ConvertTest.*:MatmulEpilogueTest.*:*/FusedBlocks:*/FusedIntegers:*ForOneToken*"],
    shard_count = 2,
    tags = ["oclgrind-only"],
    deps = [":tests"],
)

clblast_binary(
    name = "convert_stream",
    srcs = ["convert_stream.cc"],
    deps = [
        ":numbers",
        "//testing/harness:device",
    ],
)

script_test(
    name = "gguf_test",
    src = "gguf_test.py",
    data = [":convert_stream"],
    tags = ["gguf"],
)
