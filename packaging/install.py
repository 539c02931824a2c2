#!/usr/bin/env python3
"""Installs include/, lib/ and bin/ under PREFIX.

Replaces only files that an earlier run installed and that are unchanged since. If anything
else is in the way, it lists that and writes nothing.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

# What has been installed: each file's path and fingerprint.
RECORD = "share/clblast/installed.json"


def fingerprint(path: Path) -> str:
    if path.is_symlink():
        return f"link to {os.readlink(path)}"
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "not a file"


def obstacles(prefix: Path, new: dict[str, str], old: dict[str, str]) -> list[Path]:
    folders = {folder for name in [*new, RECORD] for folder in (prefix / name).parents}
    not_folders = [path for path in folders if os.path.lexists(path) and not path.is_dir()]
    foreign = [
        prefix / name
        for name in new
        if os.path.lexists(prefix / name)
        and fingerprint(prefix / name) not in (new[name], old.get(name))
    ]
    return sorted(not_folders + foreign)


def replace(source: Path, target: Path) -> None:
    """By renaming, so that a program that is running keeps the old file."""
    target.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        os.replace(shutil.copy(source, folder, follow_symlinks=False), target)


def install(tree: Path, prefix: Path) -> None:
    files = sorted(path for path in tree.rglob("*") if not path.is_dir())
    new = {str(path.relative_to(tree)): fingerprint(path) for path in files}
    record = prefix / RECORD
    old = json.loads(record.read_text()) if record.exists() else {}
    if in_the_way := obstacles(prefix, new, old):
        listing = "".join(f"\n  {path}" for path in in_the_way)
        sys.exit(f"Nothing was installed. Remove these, or choose another prefix:{listing}")
    for name in new:
        replace(tree / name, prefix / name)
    record.parent.mkdir(parents=True, exist_ok=True)
    record.write_text(json.dumps(old | new, indent=2) + "\n")
    print(f"Installed {len(new)} files in {prefix}")


def main() -> None:
    # Bazel supplies the first argument.
    archive, *words = sys.argv[1:]
    parser = argparse.ArgumentParser("./bazelw run //packaging:install --", description=__doc__)
    parser.add_argument("prefix", metavar="PREFIX")
    prefix = parser.parse_args(words).prefix
    if not prefix:
        parser.error("PREFIX is empty")
    start = Path(os.environ.get("BUILD_WORKING_DIRECTORY", Path.cwd()))

    try:
        with tempfile.TemporaryDirectory() as folder, tarfile.open(archive) as members:
            members.extractall(folder)
            (tree,) = Path(folder).iterdir()
            install(tree, start / Path(prefix).expanduser())
    except json.JSONDecodeError as error:
        sys.exit(f"Nothing was installed: {RECORD} under {prefix} is damaged: {error}")
    except OSError as error:
        sys.exit(f"Cannot install: {error}")


if __name__ == "__main__":
    main()
