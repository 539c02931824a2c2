"""A family of the table in one precision, as CBLAS and as Fortran have it."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass

from netlib_table import Family

OPTIONS = {
    "layout": "Layout",
    "a_transpose": "Transpose",
    "b_transpose": "Transpose",
    "ab_transpose": "Transpose",
    "triangle": "Triangle",
    "diagonal": "Diagonal",
    "side": "Side",
    "kernel_mode": "KernelMode",
}
SCALARS = {"alpha", "beta", "cos", "sin", "sy1"}
INTEGER = re.compile(r"[mnk]|k[lu]|channels|height|width|\w+_(ld|inc|h|w)")


@dataclass(frozen=True)
class Argument:
    name: str
    type: str  # In C++: of the value, or of an array's elements.
    is_array: bool = False
    is_written: bool = False

    @property
    def is_option(self) -> bool:
        return self.name in OPTIONS

    @property
    def pointer(self) -> str:
        return f"{self.type}*" if self.is_written else f"const {self.type}*"

    @property
    def cblas_type(self) -> str:
        return self.pointer if self.is_array or "complex" in self.type else self.type

    @property
    def header_type(self) -> str:
        if self.is_option:
            return "CLBlast" + self.type
        return re.sub(r"std::complex<\w+>", "void", self.cblas_type)

    @property
    def fortran_type(self) -> str:
        return "const char*" if self.is_option else self.pointer

    @property
    def from_cblas(self) -> str:
        return f"*{self.name}" if "complex" in self.type and not self.is_array else self.name

    @property
    def from_fortran(self) -> str:
        if self.name == "layout":
            return "Layout::kColMajor"
        if self.is_option:
            return f"{self.type}Of(*{self.name})"
        return self.name if self.is_array else f"*{self.name}"


class Function:
    def __init__(self, family: Family, letter: str) -> None:
        self.family = family
        self.name = family.name.replace("?", letter)
        self.real = "float" if letter in "sc" else "double"
        self.element = self.real if letter in "sd" else f"std::complex<{self.real}>"
        self.arguments = [self.argument(word) for word in family.arguments.split()]
        self.result = self.typed(family.result).replace("index", "int")
        # CBLAS returns a complex value through one more argument.
        self.is_sub = "complex" in self.result
        self.cblas_name = f"cblas_{self.name}{'_sub' if self.is_sub else ''}"
        self.cblas_result = "void" if self.is_sub else self.result or "void"
        dot = Argument("dot", self.element, is_array=True, is_written=True)
        self.cblas_arguments = self.arguments + [dot] * self.is_sub

    def typed(self, text: str) -> str:
        return re.sub(r"\bR\b", self.real, re.sub(r"\bT\b", self.element, text))

    def argument(self, word: str) -> Argument:
        name = word.strip("*'")
        if name in OPTIONS:
            return Argument(name, OPTIONS[name])
        if INTEGER.fullmatch(name):
            return Argument(name, "int")
        element = self.real if word.endswith("'") else self.element
        return Argument(name, element, name not in SCALARS, word.startswith("*"))

    def declaration(self) -> str:
        # No-break spaces keep each argument on one line.
        arguments = ", ".join(
            f"{a.header_type} {a.name}".replace(" ", "\xa0") for a in self.cblas_arguments
        )
        lines = textwrap.fill(f"{arguments});", 80, initial_indent="    ", subsequent_indent="    ")
        return f"{self.cblas_result} PUBLIC_API {self.cblas_name}(\n{lines}".replace("\xa0", " ")

    def body(self, symbol: str, values: dict[str, str], served: str, forwarded: str) -> str:
        """Tries the device with the arguments' `values`, then returns `served` or `forwarded`."""
        size = "kNotLevel3"
        if self.family.product:
            sizes = self.family.product.replace(" ", ", ")
            size = re.sub(
                r"\w+", lambda word: values.get(word[0], word[0]), f"ProductSize({sizes})"
            )
        passed = ", ".join([*values.values()] + ["&result"] * bool(self.result))
        lines = [
            f'static Route route("{symbol}", {str(self.family.device_only).lower()});',
            f"{self.result} result = 0;" if self.result else "",
            f"const auto call = [&] {{ return {self.typed(self.family.serves)}({passed}); }};",
            f"if (route.TryDevice({size}, call)) return {served};",
            f"return {forwarded};",
        ]
        return "{\n" + "".join(f"  {line}\n" for line in lines if line) + "}"

    def cblas_definition(self) -> str:
        arguments = self.cblas_arguments
        returned, served = self.cblas_result, "result" if self.result else ""
        if self.is_sub:
            served = "void(*dot = result)"
        elif self.family.result == "index":
            # Our header says int and cblas.h says size_t: fill the register for both.
            returned, served = "size_t", "std::max(result - 1, 0)"
        types = ", ".join(a.cblas_type for a in arguments)
        names = ", ".join(a.name for a in arguments)
        forwarded = f"route.host<{self.cblas_result}({types})>()({names})"
        values = {a.name: a.from_cblas for a in self.arguments}
        head = ", ".join(f"{a.cblas_type} {a.name}" for a in arguments)
        body = self.body(self.cblas_name, values, served, forwarded)
        return f"{returned} {self.cblas_name}({head}) {body}"

    def fortran_definition(self) -> str:
        arguments = [a for a in self.arguments if a.name != "layout"]
        returned, served = self.result or "void", "result" if self.result else ""
        if self.is_sub:
            returned, served = f"__complex__ {self.real}", "Returned(result)"
        # Fortran adds each string's length. Callers in C leave it out, so we do not read it.
        lengths = sum(a.is_option for a in arguments)
        types = ", ".join([a.fortran_type for a in arguments] + ["size_t"] * lengths)
        names = ", ".join([a.name for a in arguments] + ["1"] * lengths)
        forwarded = f"route.host<{returned}({types})>()({names})"
        values = {a.name: a.from_fortran for a in self.arguments}
        head = ", ".join(f"{a.fortran_type} {a.name}" for a in arguments)
        body = self.body(f"{self.name}_", values, served, forwarded)
        return f"{returned} {self.name}_({head}) {body}"
