#!/usr/bin/env -S python3 -B
"""The installer on small made-up archives: upgrades, failures at every step, and folders' modes."""

from __future__ import annotations

import errno
import fcntl
import hashlib
import io
import itertools
import json
import os
import runpy
import shutil
import signal
import stat
import sys
import tarfile
import tempfile
import traceback
import unittest
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

INSTALLER = Path("packaging/install.py").resolve()
RECORD = "share/clblast/installed.json"
# Each file's text, or a link's target.
OLD = {"lib/a.so.1": "old", "lib/a.so": "-> a.so.1", "bin/b": "old", "lib/clblast/c.so": "old"}
NEW = {"lib/a.so.1": "new", "lib/a.so": "-> a.so.1", "bin/b": "new", "include/d.h": "new"}
# Python's audit events for the operations that change a file system.
CHANGES = {"os.mkdir", "os.remove", "os.rename", "os.rmdir", "os.symlink"}

Hook = Callable[[str, tuple[Any, ...]], None]


class Outcome(NamedTuple):
    status: int
    output: str


def fill_disk() -> None:
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def kill() -> None:
    os.kill(os.getpid(), signal.SIGKILL)


def terminate() -> None:
    os.kill(os.getpid(), signal.SIGTERM)


def contents(prefix: Path) -> dict[str, str]:
    """What a program finds under the names of either version."""
    return {name: (prefix / name).read_text() for name in OLD | NEW if (prefix / name).exists()}


def listing(prefix: Path) -> dict[str, str]:
    """All that is there, with links as links."""

    def describe(path: Path) -> str:
        if path.is_symlink():
            return f"-> {os.readlink(path)}"
        return "folder" if path.is_dir() else path.read_text(errors="replace")

    return {str(path.relative_to(prefix)): describe(path) for path in prefix.rglob("*")}


def files_in(prefix: Path) -> dict[str, str]:
    return {name: text for name, text in listing(prefix).items() if text != "folder"}


def mode(path: Path) -> int:
    return stat.S_IMODE(path.stat().st_mode)


class UpgradeTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.prefix = self.folder / "prefix"
        self.home = self.folder / "home"
        self.home.mkdir(0o755)
        self.umask = 0o022

    def write_archive(self, files: dict[str, str]) -> Path:
        path = self.folder / "archive.tar"
        with tarfile.open(path, "w") as archive:
            for name, text in files.items():
                member = tarfile.TarInfo(f"clblast/{name}")
                if text.startswith("-> "):
                    member.type, member.linkname = tarfile.SYMTYPE, text[3:]
                else:
                    member.size = len(text)
                archive.addfile(member, io.BytesIO(text.encode()))
        return path

    def write_old_install(self) -> None:
        """With a record as version 0.1.0 wrote it."""
        shutil.rmtree(self.prefix, ignore_errors=True)
        record = {"bin/deleted-by-the-user": "0" * 64}
        for name, text in OLD.items():
            (self.prefix / name).parent.mkdir(parents=True, exist_ok=True)
            if text.startswith("-> "):
                (self.prefix / name).symlink_to(text[3:])
                record[name] = f"link to {text[3:]}"
            else:
                (self.prefix / name).write_text(text)
                record[name] = hashlib.sha256(text.encode()).hexdigest()
        (self.prefix / RECORD).parent.mkdir(parents=True)
        (self.prefix / RECORD).write_text(json.dumps(record, indent=2) + "\n")

    def run_installer(self, files: dict[str, str], hook: Hook | None = None) -> Outcome:
        """In a fork, which can take a hook, and starts far sooner than a new Python."""
        archive, log = self.write_archive(files), self.folder / "log"
        if (child := os.fork()) != 0:
            return Outcome(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), log.read_text())
        try:
            sys.stdout = sys.stderr = log.open("w", buffering=1)
            sys.argv = [str(INSTALLER), str(archive), str(self.prefix)]
            sys.path.insert(0, str(INSTALLER.parent))
            os.environ["HOME"] = str(self.home)
            os.umask(self.umask)
            tempfile.tempdir = str(self.folder)
            mock.patch("os.fsync").start()  # Hundreds of runs would wait for the disk.
            if hook is not None:
                sys.addaudithook(hook)
            runpy.run_path(str(INSTALLER), run_name="__main__")
            os._exit(0)
        except SystemExit as stop:
            print(stop.code)
            os._exit(1)
        finally:
            traceback.print_exc()
            os._exit(2)

    def install(self, files: dict[str, str]) -> str:
        status, output = self.run_installer(files)
        self.assertEqual(status, 0, output)
        return output

    def at_step(self, step: int, fault: Callable[[], None], lasts: bool = False) -> Hook:
        """Strikes just before that change under the prefix, and leaves the file `struck`."""
        steps = itertools.count()

        def hook(event: str, arguments: tuple[Any, ...]) -> None:
            writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if (writes or event in CHANGES) and str(self.prefix) in repr(arguments):
                now = next(steps)
                if now == step or (lasts and now > step):
                    (self.folder / "struck").touch()
                    fault()

        return hook

    def upgrade_with_a_fault_at_each_step(
        self, fault: Callable[[], None], lasts: bool = False
    ) -> None:
        self.write_old_install()
        old = contents(self.prefix)
        self.install(NEW)
        new, upgraded = contents(self.prefix), files_in(self.prefix)
        seen = []
        for step in itertools.count():
            self.write_old_install()
            before = listing(self.prefix)
            output = self.run_installer(NEW, self.at_step(step, fault, lasts)).output
            if not (self.folder / "struck").exists():
                break
            (self.folder / "struck").unlink()
            self.assertNotIn("Traceback", output)
            seen.append(contents(self.prefix))
            self.assertIn(seen[-1], (old, new), f"after step {step}")
            if seen[-1] == old and fault is not kill and not lasts:
                self.assertEqual(listing(self.prefix), before, f"after step {step}")
            self.install(NEW)
            self.assertEqual(files_in(self.prefix), upgraded, f"after step {step}")
        self.assertIn(old, seen)

    def test_one_failed_write_is_undone(self) -> None:
        self.upgrade_with_a_fault_at_each_step(fill_disk)

    def test_a_disk_that_stays_full_leaves_one_version_whole(self) -> None:
        self.upgrade_with_a_fault_at_each_step(fill_disk, lasts=True)

    def test_a_terminated_upgrade_is_undone(self) -> None:
        self.upgrade_with_a_fault_at_each_step(terminate)

    def test_a_killed_upgrade_leaves_one_version_whole(self) -> None:
        self.upgrade_with_a_fault_at_each_step(kill)

    def test_a_file_that_cannot_be_replaced_keeps_the_old_version(self) -> None:
        def protect(event: str, arguments: tuple[Any, ...]) -> None:
            if event == "os.rename" and str(arguments[1]).endswith("lib/a.so.1"):
                raise PermissionError(errno.EPERM, os.strerror(errno.EPERM), str(arguments[1]))

        self.write_old_install()
        before = listing(self.prefix)
        status, output = self.run_installer(NEW, protect)
        self.assertEqual(status, 1)
        self.assertRegex(output, "Cannot install: .*lib/a.so.1")
        self.assertEqual(listing(self.prefix), before)

    def test_a_failed_first_install_leaves_nothing(self) -> None:
        self.assertEqual(self.run_installer(NEW, self.at_step(15, fill_disk)).status, 1)
        self.assertFalse(self.prefix.exists())

    def test_dropped_files_are_removed(self) -> None:
        self.write_old_install()
        (self.prefix / "lib/mine").write_text("mine")
        self.install(NEW)
        files = files_in(self.prefix)
        self.assertCountEqual(json.loads(files.pop(RECORD)), NEW)
        self.assertEqual(files, NEW | {"lib/mine": "mine"})
        self.assertFalse((self.prefix / "lib/clblast").exists())
        self.install(OLD)
        self.assertEqual(list((self.prefix / "include").iterdir()), [])

    def test_a_dropped_file_that_the_user_changed_is_kept(self) -> None:
        self.write_old_install()
        (self.prefix / "lib/clblast/c.so").write_text("mine")
        self.assertRegex(self.install(NEW), "Kept .*lib/clblast/c.so")
        self.assertEqual((self.prefix / "lib/clblast/c.so").read_text(), "mine")

    def test_a_linked_folder_is_followed_and_loses_nothing(self) -> None:
        (self.folder / "far/away").mkdir(parents=True)
        self.prefix.mkdir()
        (self.prefix / "lib").symlink_to("../far/away")
        (self.prefix / "lib64").symlink_to("lib")
        self.install({"lib64/a": "same", "lib64/b": "dropped"})
        self.install({"lib/a": "same"})
        self.assertEqual(listing(self.folder / "far/away"), {"a": "same"})

    def test_a_damaged_record_gets_a_message(self) -> None:
        outside = self.folder / "outside"
        outside.write_text("mine")
        digest = hashlib.sha256(b"mine").hexdigest()
        texts = [b"", b'{"bin/b": ', b"\xff\xfe", b"[" * 100000]
        records: list[object] = [[], None, {"bin/b": 1}, {"lib": "not a file"}, {"a\0": digest}]
        records += [{"../outside": digest}, {str(outside): digest}]
        for damaged in texts + [json.dumps(record).encode() for record in records]:
            self.write_old_install()
            (self.prefix / RECORD).write_bytes(damaged)
            before = listing(self.prefix)
            status, output = self.run_installer(NEW)
            self.assertNotIn("Traceback", output)
            self.assertEqual(status, 1)
            self.assertIn("is damaged", output)
            self.assertEqual(listing(self.prefix), before)
        self.assertTrue(outside.exists())

    def test_a_second_installer_is_refused(self) -> None:
        self.write_old_install()
        descriptor = os.open(self.prefix, os.O_RDONLY)
        self.addCleanup(os.close, descriptor)
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        self.assertIn("another installer", self.run_installer(NEW).output)

    def test_new_folders_under_the_home_folder_are_private(self) -> None:
        (self.home / "mine").mkdir()
        (self.home / "mine").chmod(0o755)
        self.prefix = self.home / "mine/opt/blas"
        self.install(NEW)
        made = [path for path in (self.home / "mine").rglob("*") if path.is_dir()]
        self.assertEqual({mode(path) for path in made}, {0o700})
        self.assertEqual(mode(self.home / "mine"), 0o755)

    def test_other_users_can_read_a_prefix_elsewhere(self) -> None:
        self.umask = 0o077
        for home in (self.home, Path("/")):
            self.home = home
            shutil.rmtree(self.prefix, ignore_errors=True)
            self.install(NEW)
            for path in [self.prefix, *self.prefix.rglob("*")]:
                self.assertEqual(mode(path), 0o755 if path.is_dir() else 0o644, path)


if __name__ == "__main__":
    unittest.main()
