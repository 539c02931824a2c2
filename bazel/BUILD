exports_files(["embed_cl.awk"])

filegroup(
    name = "scripts",
    srcs = glob(["*.sh"]),
    visibility = ["//testing/packaging:__pkg__"],
)
