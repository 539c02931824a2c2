#!/usr/bin/env python3
"""The Google Benchmark targets and their twins for GPUs. Nothing here depends on a time."""

from __future__ import annotations

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

BRIEFLY = "--benchmark_min_time=0.0001"


class LevelsTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def run_target(
        self, name: str, *words: str, **variables: str
    ) -> subprocess.CompletedProcess[str]:
        """As `bazel run` does, from self.folder."""
        return subprocess.run(
            [f"benchmarks/{name}", *words],
            env={**os.environ, "BUILD_WORKING_DIRECTORY": str(self.folder), **variables},
            capture_output=True,
            text=True,
            check=False,
        )

    def succeed(self, name: str, *words: str) -> str:
        result = self.run_target(name, *words)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def test_the_levels_share_out_the_table(self) -> None:
        names = [
            name.removesuffix("/real_time")
            for level in ("level1", "level2", "level3")
            for name in self.succeed(level, "--benchmark_list_tests").split()
        ]
        table = self.succeed("clblast-bench", "--list").split()
        self.assertCountEqual(names, [*table, "BareLaunch"])

    def test_each_level_repeats_interleaves_and_reports(self) -> None:
        for level, cases in {
            "level1": ["SAXPY/1024", "SDOT/9"],
            "level2": ["SGEMV/T/9x20", "STRSV/N/9"],
            "level3": ["SGEMM/NT/9x20x7", "STRSM/NU/40x9"],
        }.items():
            flags = ("--benchmark_repetitions=3", "--benchmark_enable_random_interleaving")
            self.succeed(level, BRIEFLY, *flags, f"--benchmark_out={level}.json", *cases)
            report = json.loads((self.folder / f"{level}.json").read_text())
            self.assertIn("device", report["context"])
            runs = {run["name"]: run for run in report["benchmarks"]}
            for case in cases:
                self.assertGreater(runs[f"{case}/real_time_median"]["flops"], 0)
            self.assertEqual("BareLaunch/real_time_median" in runs, level == "level1")

    def test_mistakes_are_named(self) -> None:
        (self.folder / "mine").write_text("Mine.")
        for word, message in [
            ("SGEMM/9", "is a case of level 3"),
            ("SAXPY/0", "'0' is not a size"),
            ("SAXPY/9/Xaxpy:WSG=2", "Xaxpy has no parameter WSG"),
            ("--fast", "'--fast' is not a flag"),
            ("--benchmark_filter=GEMM", "Failed to match"),
            ("--benchmark_out=mine", "mine exists"),
        ]:
            result = self.run_target("level1", word)
            self.assertEqual(result.returncode, 1, word)
            self.assertIn(message, result.stdout + result.stderr)
        self.assertEqual((self.folder / "mine").read_text(), "Mine.")

    def test_a_failed_call_fails_the_program(self) -> None:
        result = self.run_target("level3", "SGEMM/9999999")
        self.assertEqual(result.returncode, 1)
        self.assertIn("too large for the device", result.stdout)

    def test_a_twin_runs_nothing_without_a_gpu(self) -> None:
        result = self.run_target("level1_gpu", "benchmarks/level1", CLBLAST_PLATFORM="99")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("There is no GPU", result.stderr)


if __name__ == "__main__":
    unittest.main()
