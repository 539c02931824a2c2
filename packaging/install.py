#!/usr/bin/env -S python3 -B
"""Installs include/, lib/ and bin/ under PREFIX.

Replaces or removes only files that an earlier run installed and that are unchanged since. If
anything else is in the way, it lists that and writes nothing. An upgrade that fails leaves the
old version whole.
"""

from __future__ import annotations

import argparse
import contextlib
import fcntl
import hashlib
import json
import os
import re
import signal
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from file_switch import FileSwitch

# What has been installed: each file's path and fingerprint.
RECORD = "share/clblast/installed.json"
SWITCH = "share/clblast/installing"
FINGERPRINT = re.compile(r"[0-9a-f]{64}|link to .+")


def fingerprint(path: Path) -> str:
    if path.is_symlink():
        return f"link to {os.readlink(path)}"
    return hashlib.sha256(path.read_bytes()).hexdigest() if path.is_file() else "not a file"


def parse_record(text: str) -> dict[str, str]:
    record = json.loads(text)
    if not isinstance(record, dict):
        raise ValueError("it is not a JSON object")
    for name, value in record.items():
        # These files may be removed, so none may lie outside the prefix.
        if not name.isprintable() or {"", ".", ".."} & set(name.split("/")):
            raise ValueError(f"{name!r} is not a path under the prefix")
        if not isinstance(value, str) or not FINGERPRINT.fullmatch(value):
            raise ValueError(f"{name!r} has no fingerprint")
    return record


def read_record(path: Path) -> dict[str, str]:
    try:
        return parse_record(path.read_text()) if os.path.lexists(path) else {}
    except (ValueError, RecursionError) as error:
        sys.exit(
            f"Nothing was installed: {path} is damaged: {error}\n"
            "Delete it and install again, which will list any old files that are in the way."
        )


def refuse_obstacles(prefix: Path, new: dict[str, str], old: dict[str, str]) -> None:
    folders = {folder for name in [*new, RECORD] for folder in (prefix / name).parents}
    not_folders = [path for path in folders if os.path.lexists(path) and not path.is_dir()]
    foreign = [
        prefix / name
        for name in new
        if os.path.lexists(prefix / name)
        and fingerprint(prefix / name) not in (new[name], old.get(name))
    ]
    if listing := "".join(f"\n  {path}" for path in sorted(not_folders + foreign)):
        sys.exit(f"Nothing was installed. Remove these, or choose another prefix:{listing}")


def dropped_files(prefix: Path, new: dict[str, str], old: dict[str, str]) -> list[str]:
    def place(name: str) -> Path:
        """A link between folders, such as lib64 to lib, gives one file two names."""
        return (prefix / name).parent.resolve() / PurePosixPath(name).name

    kept = {place(name) for name in [*new, RECORD]}
    return [name for name in old if os.path.lexists(prefix / name) and place(name) not in kept]


def remove_if_empty(folder: Path) -> None:
    with contextlib.suppress(OSError):
        folder.rmdir()


def remove_emptied_folders(prefix: Path, name: str) -> None:
    """Only those that are, or are in, one with our name. Others may have been there before us."""
    for folder in PurePosixPath(name).parents:
        if "clblast" in str(folder).lower().split("/"):
            remove_if_empty(prefix / folder)


class NewFolders:
    """Makes folders, which are private under the home folder. After a failure they go again."""

    def __init__(self) -> None:
        self.made: list[Path] = []
        self.home = Path(os.path.expanduser("~")).resolve()

    def make(self, folder: Path) -> None:
        if folder.is_dir():
            return
        self.make(folder.parent)
        # Some containers and service accounts have / as their home, which is nobody's own.
        is_private = self.home != Path("/") and folder.resolve().is_relative_to(self.home)
        folder.mkdir(0o700 if is_private else 0o777, exist_ok=True)
        self.made.append(folder)

    def __enter__(self) -> NewFolders:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure is not None:
            for folder in reversed(self.made):
                remove_if_empty(folder)


@contextlib.contextmanager
def locked(prefix: Path) -> Iterator[None]:
    """A second installer would take the first one's work for the remains of a killed run."""
    descriptor = os.open(prefix, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        yield
    except BlockingIOError:
        sys.exit(f"Nothing was installed: another installer is at work in {prefix}")
    finally:
        os.close(descriptor)


def install(tree: Path, prefix: Path, folders: NewFolders) -> None:
    switch = FileSwitch(prefix, prefix / SWITCH)
    switch.settle()
    files = sorted(path for path in tree.rglob("*") if not path.is_dir())
    new = {str(path.relative_to(tree)): fingerprint(path) for path in files}
    old = read_record(prefix / RECORD)
    refuse_obstacles(prefix, new, old)
    dropped = dropped_files(prefix, new, old)
    removed = [name for name in dropped if fingerprint(prefix / name) == old[name]]

    (tree / RECORD).parent.mkdir(parents=True, exist_ok=True)
    (tree / RECORD).write_text(json.dumps(new, indent=2) + "\n")
    sources = {name: tree / name for name in [*new, RECORD]}
    switch.change({**sources, **dict.fromkeys(removed)}, folders.make)

    for name in dropped:
        if name in removed:
            remove_emptied_folders(prefix, name)
            print(f"Removed {prefix / name}, which this version does not have")
        else:
            print(f"Kept {prefix / name}, which this version does not have: it has been changed")
    print(f"Installed {len(new)} files in {prefix}")


def main() -> None:
    # Bazel supplies the first argument.
    archive, *words = sys.argv[1:]
    parser = argparse.ArgumentParser("./bazelw run //packaging:install --", description=__doc__)
    parser.add_argument("prefix", metavar="PREFIX")
    given = parser.parse_args(words).prefix
    if not given:
        parser.error("PREFIX is empty")
    start = Path(os.environ.get("BUILD_WORKING_DIRECTORY", Path.cwd()))
    prefix = start / os.path.expanduser(given)

    # Other users must be able to read a shared prefix, whatever the administrator's umask.
    os.umask(os.umask(0) & 0o022)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with tempfile.TemporaryDirectory() as folder, NewFolders() as folders:
            with tarfile.open(archive) as members:
                members.extractall(folder)
            (tree,) = Path(folder).iterdir()
            folders.make(prefix)
            with locked(prefix):
                install(tree, prefix, folders)
    except (OSError, tarfile.TarError) as error:
        sys.exit(f"Cannot install: {error}")
    except KeyboardInterrupt:
        sys.exit("The installer was stopped. Run it again to install.")


if __name__ == "__main__":
    main()
