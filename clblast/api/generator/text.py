"""Lays out comments and parameter lists in 80 columns."""

from __future__ import annotations

import textwrap

WIDTH = 80


def cpp_comment(text: str) -> str:
    return textwrap.fill(text, WIDTH, initial_indent="// ", subsequent_indent="// ")


def c_comment(text: str) -> str:
    lines = textwrap.fill(text, WIDTH - 3, initial_indent="/* ", subsequent_indent=" * ")
    return lines + " */"


def call(head: str, items: list[str], tail: str) -> str:
    """`head(items...)tail`, broken between items."""
    lines = [head + "(", "   "]
    for number, item in enumerate(items, 1):
        word = " " + item + ("," if number < len(items) else ")" + tail)
        if len(lines[-1] + word) > WIDTH:
            lines.append("   ")
        lines[-1] += word
    return "\n".join(lines)
