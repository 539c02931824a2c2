"""What the table of routines is made of."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Types:
    """One precision's types."""

    letter: str
    cpp: str
    c: str
    cpp_real: str


PRECISIONS = {
    "S": Types("S", "float", "float", "float"),
    "D": Types("D", "double", "double", "double"),
    "C": Types("C", "std::complex<float>", "cl_float2", "float"),
    "Z": Types("Z", "std::complex<double>", "cl_double2", "double"),
    "H": Types("H", "cl_half", "cl_half", "cl_half"),
}


@dataclass(frozen=True)
class Parameter:
    """A parameter of a public function. T and U stand for its element types."""

    type: str
    name: str
    default: str = ""


@dataclass(frozen=True)
class Argument:
    """The parameters that become one argument of the routine's Plan function."""

    name: str
    parameters: tuple[Parameter, ...]
    expression: str


def option(enum: str, name: str) -> Argument:
    return Argument(name, (Parameter(enum, name),), name)


def sizes(names: str) -> list[Argument]:
    return [option("size_t", name) for name in names.split()]


def scalar(name: str, type_name: str = "T") -> Argument:
    return Argument(name, (Parameter(type_name, name),), f"internal::ToScalar({name})")


def operand(struct: str, name: str, fields: str) -> Argument:
    """A buffer and its `fields`, which fill the C++ `struct` in order."""
    parameters = [
        Parameter("const size_t*" if field == "offsets" else "size_t", f"{name}_{field}")
        for field in fields.split()
    ]
    values = ", ".join(parameter.name for parameter in parameters)
    return Argument(
        name,
        (Parameter("cl_mem", f"{name}_buffer"), *parameters),
        f"internal::{struct}{{{{{name}_buffer}}, {values}}}",
    )


def matrix(name: str) -> Argument:
    return operand("MatrixArgument", name, "offset ld")


QUEUE = Parameter("cl_command_queue*", "queue")
EVENT = Parameter("cl_event*", "event", "nullptr")
TEMP_BUFFER = Parameter("cl_mem", "temp_buffer", "nullptr")


@dataclass(frozen=True)
class Routine:
    """A row of the table."""

    name: str
    precisions: str
    arguments: list[Argument]
    computes: str
    # The C name after "CLBlast", where "?" is the precision's letter.
    c_name: str = ""
    tail: tuple[Parameter, ...] = (QUEUE, EVENT)

    @property
    def parameters(self) -> list[Parameter]:
        return [p for argument in self.arguments for p in argument.parameters] + list(self.tail)

    @property
    def enqueues(self) -> bool:
        """If not, its C++ body is written by hand."""
        return EVENT in self.tail

    @property
    def template(self) -> str:
        return "template <typename T>"

    def template_arguments(self, types: Types) -> str:
        return types.cpp

    def c_functions(self, types: Types) -> list[tuple[str, list[Parameter]]]:
        """C has no default arguments, so a temporary buffer takes a second name."""
        pattern = self.c_name or "?" + self.name[0].lower() + self.name[1:]
        name = "CLBlast" + pattern.replace("?", types.letter)
        if TEMP_BUFFER not in self.tail:
            return [(name, self.parameters)]
        return [(name, self.parameters[:-1]), (name + "WithTempBuffer", self.parameters)]
