"""Runs a script, in any language, as a test or with `bazel run`.

Bazel's own shell and Python rules live in modules that would have to be fetched.
"""

def _script_impl(ctx):
    executable = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = executable, target_file = ctx.file.src, is_executable = True)
    runfiles = ctx.runfiles(files = [ctx.file.src] + ctx.files.data)
    return [DefaultInfo(executable = executable, runfiles = runfiles)]

_ATTRIBUTES = {
    "src": attr.label(allow_single_file = True),
    "data": attr.label_list(allow_files = True),
}

script_binary = rule(implementation = _script_impl, attrs = _ATTRIBUTES, executable = True)
script_test = rule(implementation = _script_impl, attrs = _ATTRIBUTES, test = True)
