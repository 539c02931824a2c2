"""The dependencies, for MODULE.bazel."""

load(":deps.bzl", "clblast_deps")

def _system_libraries_impl(_module_ctx):
    clblast_deps()

system_libraries = module_extension(implementation = _system_libraries_impl)
