load("//bazel:script.bzl", "script_binary")

BUNDLED = [
    "//benchmarks:gemm",
    "//clblast/cli:clblast",
    "//examples:caches",
    "//testing/routines:c_api_test",
    "//testing/routines:environment_test",
    "//testing/routines:gpu_test",
]

# ./bazelw run //packaging:gpu_bundle [-- FOLDER]
script_binary(
    name = "gpu_bundle",
    testonly = True,
    src = "gpu_bundle.sh",
    args = ["$(rootpath %s)" % program for program in BUNDLED] + ["--"],
    data = BUNDLED + ["run_bundle.sh"],
    tags = [
        "gpu",
        "manual",
    ],
)
