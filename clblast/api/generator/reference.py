"""The routines' part of docs/routines.md."""

from __future__ import annotations

import textwrap

from model import Routine


def entry(routine: Routine) -> str:
    c_names = [
        f"`{name}`"
        for letter in routine.precisions
        for name, _ in routine.c_functions(routine.types(letter))
    ]
    names = ", ".join(parameter.name for parameter in routine.parameters)
    rules: dict[str, list[str]] = {}
    for argument in routine.arguments:
        if argument.rule:
            rules.setdefault(argument.rule, []).append(f"`{argument.name}`")
    paragraphs = [
        f"### {routine.name}",
        textwrap.fill(routine.computes, 100),
        textwrap.fill(
            f"{routine.name}({names})", 100, initial_indent=" " * 4, subsequent_indent=" " * 8
        ),
        "\n".join(
            f"- {', '.join(names)}: {rule[0].lower()}{rule[1:]}." for rule, names in rules.items()
        ),
        textwrap.fill("In C: " + ", ".join(c_names) + ".", 100),
    ]
    return "\n\n".join(paragraphs)


def page(sections: dict[str, list[Routine]]) -> str:
    return "\n\n".join(
        "\n\n".join([f"## {title}", *map(entry, routines)]) for title, routines in sections.items()
    )
