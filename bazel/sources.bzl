"""Collects the source files of some libraries and of all that they depend on, for tests to read."""

_SourcesInfo = provider("A target's source files, with its dependencies'.", fields = ["files"])
_ATTRIBUTES = ["deps", "hdrs", "includes", "srcs"]

def _aspect_impl(_target, ctx):
    own, others = [], []
    for name in _ATTRIBUTES:
        for value in getattr(ctx.rule.attr, name, []):
            # A C++ library's `includes` are only folders' names.
            if type(value) != "Target":
                continue
            own += [file for file in value.files.to_list() if file.is_source]
            if _SourcesInfo in value:
                others.append(value[_SourcesInfo].files)
    return [_SourcesInfo(files = depset(own, transitive = others))]

_sources = aspect(implementation = _aspect_impl, attr_aspects = ["deps", "srcs"])

def _sources_of_impl(ctx):
    return [DefaultInfo(files = depset(transitive = [dep[_SourcesInfo].files for dep in ctx.attr.deps]))]

sources_of = rule(implementation = _sources_of_impl, attrs = {"deps": attr.label_list(aspects = [_sources])})
