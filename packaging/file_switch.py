"""Replaces, adds and removes many files in one step, so that no failure leaves a mixture.

Only the renaming of one file is atomic. So for a moment every file is a link that leads
through the same link, `current`, to the file's old or new version:

    lib/a.so -> SWITCH/current/lib%2Fa.so      SWITCH/current -> old, and then new
    SWITCH/old/lib%2Fa.so -> lib/.a.so.clblast-old
    SWITCH/new/lib%2Fa.so -> lib/.a.so.clblast-new

A version that lacks the file leaves its link dangling. Afterwards `settle` turns the links back
into files, of the version that `current` names. That one function completes a change, undoes one
that failed, and tidies up after a process that was killed. Both versions lie beside the file, so
the renames stay on one file system, and a running program keeps the file that it has open.
"""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from urllib.parse import quote, unquote

VERSIONS = ("old", "new")


def beside(path: Path, role: str) -> Path:
    return path.with_name(f".{path.name}.clblast-{role}")


def link_text(link: Path, target: Path) -> str:
    """Relative, so that the tree can be moved."""
    return os.path.relpath(target.parent.resolve() / target.name, link.parent.resolve())


def copy_to_disk(source: Path, target: Path) -> None:
    shutil.copy2(source, target, follow_symlinks=False)
    if not target.is_symlink():
        # Some file systems report a full disk only now.
        with target.open("rb") as file:
            os.fsync(file.fileno())


class FileSwitch:
    def __init__(self, root: Path, folder: Path) -> None:
        """The files' names are relative to `root`. `folder` exists only during a change."""
        self.root = root
        self.folder = folder
        self.current = folder / "current"

    def change(
        self, sources: Mapping[str, Path | None], make_folder: Callable[[Path], None]
    ) -> None:
        """Gives each name a copy of its source. A name with no source is removed."""
        try:
            for version in VERSIONS:
                make_folder(self.folder / version)
            self.current.symlink_to("old")
            for name, source in sources.items():
                make_folder((self.root / name).parent)
                self._stage(name, source)
            for name in sources:
                path = self.root / name
                beside(path, "link").symlink_to(self._redirection(name))
                beside(path, "link").replace(path)
            (self.folder / "next").symlink_to("new")
            (self.folder / "next").replace(self.current)
        finally:
            self.settle()

    def settle(self) -> None:
        """Does nothing unless a change is under way or was cut short."""
        entries = self.folder / "old"
        for entry in os.listdir(entries) if entries.exists() else []:
            name = unquote(entry)
            path = self.root / name
            if path.is_symlink() and os.readlink(path) == self._redirection(name):
                chosen = beside(path, os.readlink(self.current))
                if os.path.lexists(chosen):
                    chosen.replace(path)
                else:
                    path.unlink()
            for role in (*VERSIONS, "link"):
                if os.path.lexists(beside(path, role)):
                    beside(path, role).unlink()
        if self.folder.exists():
            shutil.rmtree(self.folder)

    def _stage(self, name: str, source: Path | None) -> None:
        path = self.root / name
        # The entries come first: they tell `settle` where to look.
        for version in VERSIONS:
            entry = self.folder / version / quote(name, safe="")
            entry.symlink_to(link_text(entry, beside(path, version)))
        if os.path.lexists(path):
            copy_to_disk(path, beside(path, "old"))
        if source is not None:
            copy_to_disk(source, beside(path, "new"))

    def _redirection(self, name: str) -> str:
        return f"{link_text(self.root / name, self.current)}/{quote(name, safe='')}"
