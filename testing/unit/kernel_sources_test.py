#!/usr/bin/env python3
"""Facts about the kernel layer's source files that no compiler checks."""

import collections
import pathlib
import re
import unittest

FILES = {
    path: re.sub(r"//[^\n]*", "", path.read_text())
    for path in pathlib.Path("clblast").rglob("*")
    if path.suffix in (".cc", ".cl", ".h") and not path.name.endswith(".cl.h")
}
DEVICE = "\n".join(text for path, text in FILES.items() if path.suffix == ".cl")
HOST = "\n".join(text for path, text in FILES.items() if path.suffix != ".cl")

# The device's names for the host's types.
TYPES = {"Index": "long", "std::int32_t": "int", "Reduction": "long"}
# What kernels take by value that is no struct.
PLAIN = {"long", "Value", "ValuePair", "int16"}


def without_braces(text: str) -> str:
    """Functions' bodies, nested types and initialisers go."""
    count = 1
    while count:
        text, count = re.subn(r"\{[^{}]*\}", ";", text)
    return text


def fields(body: str) -> list[tuple[str, str]]:
    """As (type, name), in order."""
    found = []
    for statement in without_braces(body).split(";"):
        words = re.findall(r"[\w:]+|\(", re.sub(r"=[^,]*", "", statement))
        if words and "(" not in words and words[0] != "enum":
            found += [(TYPES.get(words[0], words[0]), name) for name in words[1:]]
    return found


def device_struct(name: str, source: str) -> list[tuple[str, str]]:
    (body,) = re.findall(r"typedef struct \{([^{}]*)\} " + name + ";", source)
    return fields(body)


def host_struct(name: str, source: str) -> list[tuple[str, str]]:
    (body,) = re.findall(r"\nstruct " + name + r" \{(.*?)\n\};", source, re.DOTALL)
    return fields(body)


def shared_structs() -> set[str]:
    """Those in a kernel's parameters or unpacked from one, and those within them."""
    lists = re.findall(r"\bkernel GROUP_SIZE\([^)]*\) void \w+\(([^)]*)\)", DEVICE)
    lists += re.findall(r"#define [A-Z]+_PARAMETERS\b((?:[^\n]*\\\n)*[^\n]*)", DEVICE)
    lists += re.findall(r"union \{(\s*int16 [^}]*)\}", DEVICE)
    lists = [text.replace("\\", "") for text in lists]
    declarations = [part for text in lists for part in re.split("[,;]", text)]
    pairs = [part.split() for part in declarations if "*" not in part]
    names = [pair[0] for pair in pairs if len(pair) == 2 and pair[0] not in PLAIN]
    for name in names:
        names += [kind for kind, _ in device_struct(name, DEVICE) if kind not in ("long", "int")]
    return set(names)


def enumerators(first: str, source: str) -> list[list[str]]:
    (body,) = re.findall(r"enum[^{;]*\{\s*(" + first + r"\b[^}]*)\}", source)
    return [part.split() for part in body.split(",") if part.strip()]


class HostAndDeviceTest(unittest.TestCase):
    def test_structs_agree(self) -> None:
        names = shared_structs()
        self.assertLessEqual({"GemmLayout", "Structure", "Placement", "Convolution"}, names)
        for name in names:
            with self.subTest(name):
                self.assertTrue(device_struct(name, DEVICE))
                self.assertEqual(device_struct(name, DEVICE), host_struct(name, HOST))

    def test_enumerations_agree(self) -> None:
        for first in ("kConjugated", "kDot"):
            self.assertEqual(enumerators(first, DEVICE), enumerators(first, HOST))

    def test_a_difference_would_show(self) -> None:
        for old, new in (("Index splits = 0;", "int splits = 0;"), ("Index tasks = 0;", "")):
            changed = host_struct("GemmLayout", HOST.replace(old, new))
            self.assertNotEqual(device_struct("GemmLayout", DEVICE), changed)


class LayersTest(unittest.TestCase):
    def test_no_gemm_variant_names_another(self) -> None:
        owners = {
            name: path
            for path, text in FILES.items()
            for name in re.findall(r"template const GemmVariant& VariantOf<(\w+)>", text)
        }
        self.assertGreater(len(owners), 5)
        for name, owner in owners.items():
            users = {path for path, text in FILES.items() if re.search(rf"\b{name}\b", text)}
            self.assertEqual(users, {owner, pathlib.Path("clblast/kernels/gemm/gemm.cc")})

    def test_folders_are_small(self) -> None:
        sizes = collections.Counter(path.parent for path in FILES)
        self.assertLessEqual(max(sizes.values()), 30, sizes)


if __name__ == "__main__":
    unittest.main()
