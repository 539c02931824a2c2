"""Runs clang-tidy on every C and C++ source, one cached action a file.

Versions before 22 check the system's headers too, which takes four times as long.
"""

load("@rules_cc//cc:defs.bzl", "CcInfo")

def _flags(ctx, context):
    return (
        ctx.rule.attr.copts +
        ["-D" + name for name in context.defines.to_list() + context.local_defines.to_list()] +
        ["-I" + path for path in context.includes.to_list()] +
        ["-iquote" + path for path in context.quote_includes.to_list()] +
        ["-isystem" + path for path in context.system_includes.to_list()]
    )

def _tidy_impl(target, ctx):
    if CcInfo not in target or target.label.workspace_name:
        return []
    context = target[CcInfo].compilation_context
    reports = []
    for source in getattr(ctx.rule.files, "srcs", []):
        if source.extension not in ("c", "cc") or not source.is_source:
            continue
        report = ctx.actions.declare_file("%s.%s.tidy" % (target.label.name, source.basename))
        ctx.actions.run_shell(
            inputs = depset([source, ctx.file._config], transitive = [context.headers]),
            outputs = [report],
            arguments = [report.path, "--config-file=" + ctx.file._config.path, source.path, "--"] +
                        _flags(ctx, context),
            command = 'clang-tidy-22 --quiet "${@:2}" > "$1" 2>&1 || { cat "$1"; exit 1; }',
            mnemonic = "ClangTidy",
            use_default_shell_env = True,
        )
        reports.append(report)
    return [OutputGroupInfo(tidy = depset(reports))]

tidy = aspect(
    implementation = _tidy_impl,
    attrs = {"_config": attr.label(default = "//:.clang-tidy", allow_single_file = True)},
)
