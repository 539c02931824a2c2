"""Turns each FILE.cl into FILE.cl.h: a C++ constant with its includes expanded."""

def _embed_cl_impl(ctx):
    root = ctx.label.workspace_root + "/" if ctx.label.workspace_root else ""
    outputs = []
    for source in ctx.files.srcs:
        output = ctx.actions.declare_file(source.basename + ".h")
        ctx.actions.run_shell(
            inputs = [source, ctx.file._script] + ctx.files.includes,
            outputs = [output],
            arguments = [root, ctx.file._script.path, source.path, output.path],
            command = 'awk -v root="$1" -f "$2" "$3" > "$4"',
            mnemonic = "EmbedCl",
            use_default_shell_env = True,
        )
        outputs.append(output)
    return [DefaultInfo(files = depset(outputs))]

embed_cl = rule(
    implementation = _embed_cl_impl,
    attrs = {
        "srcs": attr.label_list(allow_files = [".cl"]),
        "includes": attr.label_list(allow_files = [".cl"]),
        "_script": attr.label(default = "//bazel:embed_cl.awk", allow_single_file = True),
    },
)
