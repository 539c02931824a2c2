#!/usr/bin/env python3
"""Lays out the tree that users install, and packs it as NAME-VERSION.tar.gz."""

from __future__ import annotations

import argparse
import gzip
import re
import shutil
import subprocess
import tarfile
import tempfile
from pathlib import Path

TEMPLATE_FOLDERS = {".pc": "lib/pkgconfig", ".cmake": "lib/cmake/CLBlast", "": "share/doc/clblast"}

# The C and C++ runtimes and the ICD loader belong to the user's machine.
NOT_CARRIED = re.compile(r"lib(c|m|dl|pthread|rt|stdc\+\+|gcc_s|OpenCL|clblast)\.so")


def place(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)


def place_binary(source: Path, target: Path, search_path: str) -> None:
    """The binary will look for its libraries relative to itself, so the tree can be moved."""
    place(source, target)
    subprocess.run(["strip", "--strip-unneeded", target], check=True)
    subprocess.run(["patchelf", "--set-rpath", search_path, target], check=True)
    target.chmod(0o755)


def carried_libraries(binaries: list[Path]) -> dict[str, Path]:
    listing = subprocess.check_output(["ldd", *binaries], text=True)
    needed = re.findall(r"(\S+) => (\S+)", listing)
    return {name: Path(path) for name, path in needed if not NOT_CARRIED.match(name)}


def interface_level(headers: list[Path]) -> str:
    text = "".join(header.read_text() for header in headers)
    return ".".join(re.findall(r"#define CLBLAST_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", text))


def lay_out(tree: Path, arguments: argparse.Namespace) -> None:
    for header in arguments.headers:
        place(header, tree / "include" / header.name)
    for library in arguments.libraries:
        place_binary(library, tree / "lib" / library.name, "$ORIGIN:$ORIGIN/clblast")
        (tree / "lib" / library.stem).symlink_to(library.name)
    programs = [arguments.command, arguments.benchmark]
    for program in programs:
        place_binary(program, tree / "bin" / program.name, "$ORIGIN/../lib/clblast")
    for alias in arguments.aliases:
        (tree / "bin" / alias).symlink_to("clblast")
    # In a folder of their own, where no other program will find them.
    private = {path.name: path for path in arguments.private_libraries}
    private |= carried_libraries([*arguments.libraries, *private.values(), *programs])
    for name, path in private.items():
        place_binary(path, tree / "lib/clblast" / name, "$ORIGIN")
    level = interface_level(arguments.headers)
    for template in arguments.templates:
        target = tree / TEMPLATE_FOLDERS[template.suffix] / template.name
        target.parent.mkdir(parents=True, exist_ok=True)
        text = template.read_text().replace("@VERSION@", arguments.version)
        target.write_text(text.replace("@INTERFACE_LEVEL@", level))


def reproducible(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = member.mtime = 0
    member.uname = member.gname = "root"
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    parser.add_argument("--version", required=True)
    parser.add_argument("--command", type=Path, required=True)
    parser.add_argument("--benchmark", type=Path, required=True)
    parser.add_argument("--aliases", nargs="*", default=[], help="other names of the command")
    for kind in ("headers", "libraries", "private-libraries", "templates"):
        parser.add_argument(f"--{kind}", type=Path, nargs="+", required=True)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as tree:
        lay_out(Path(tree), arguments)
        top = arguments.archive.name.removesuffix(".tar.gz")
        packed = gzip.GzipFile(arguments.archive, "wb", mtime=0)
        with packed, tarfile.open(fileobj=packed, mode="w") as archive:
            archive.add(tree, top, filter=reproducible)


if __name__ == "__main__":
    main()
