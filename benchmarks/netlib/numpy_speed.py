#!/usr/bin/env python3
"""Times this Python's NumPy under `clblast run` against itself alone.

Two processes take turns with each call, and a time is the median of its turns. To find the
threshold for a machine, set CLBLAST_NETLIB_MIN_SIZE=0.
"""

import argparse
import contextlib
import functools
import itertools
import signal
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from subprocess import PIPE
from typing import Any

import numpy

Matrix = numpy.ndarray[Any, Any]
ROUTINES: dict[str, tuple[type, Callable[[Matrix], object]]] = {
    "matmul32": (numpy.float32, lambda a: a @ a),
    "matmul": (numpy.float64, lambda a: a @ a),
    "solve": (numpy.float64, lambda a: numpy.linalg.solve(a, a[0])),
    "cholesky": (numpy.float64, numpy.linalg.cholesky),
    "qr": (numpy.float64, lambda a: numpy.linalg.qr(a, mode="r")),
}
TURN_SECONDS = 0.03


@functools.lru_cache(maxsize=1)
def matrix(size: int, dtype: type) -> Matrix:
    """Its lower triangle is that of a positive definite matrix."""
    a: Matrix = numpy.random.default_rng(0).random((size, size)).astype(dtype, copy=False)
    a[numpy.diag_indices(size)] += size
    return a


def serve() -> None:
    """Answers each line "ROUTINE SIZE" with the seconds for one call."""
    for line in sys.stdin:
        name, size = line.split()
        dtype, routine = ROUTINES[name]
        a = matrix(int(size), dtype)
        times: list[float] = []
        end = time.perf_counter() + TURN_SECONDS
        while time.perf_counter() < end:
            start = time.perf_counter()
            routine(a)
            times.append(time.perf_counter() - start)
        print(statistics.median(times), flush=True)


def take_turn(server: "subprocess.Popen[str]", name: str, size: int) -> float:
    assert server.stdin and server.stdout
    server.send_signal(signal.SIGCONT)
    print(name, size, file=server.stdin, flush=True)
    seconds = float(server.stdout.readline())
    # A BLAS's threads spin for a while after a call, and would slow the other process.
    server.send_signal(signal.SIGSTOP)
    return seconds


@contextlib.contextmanager
def started(*launcher: str) -> Iterator["subprocess.Popen[str]"]:
    command = [*launcher, sys.executable, __file__, "--serve"]
    with subprocess.Popen(command, stdin=PIPE, stdout=PIPE, text=True) as server:
        try:
            yield server
        finally:
            server.kill()


def compare(command: str, names: list[str], sizes: list[int], turns: int) -> None:
    with started() as host, started(command, "run") as ours:
        print(f"{'Routine':10}{'Size':>6}{'Alone, ms':>12}{'Ours, ms':>12}{'Ratio':>8}")
        for size, name in itertools.product(sizes, names):
            take_turn(ours, name, size)  # It may compile.
            times = [[take_turn(s, name, size) for s in (host, ours)] for _ in range(turns)]
            alone, offloaded = (1e3 * statistics.median(each) for each in zip(*times))
            print(f"{name:10}{size:6}{alone:12.4g}{offloaded:12.4g}{alone / offloaded:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--command", default="clblast", help="the path of the command")
    parser.add_argument("--routines", nargs="+", choices=ROUTINES, default=list(ROUTINES))
    parser.add_argument("--sizes", nargs="+", type=int, default=[64, 512, 1536, 2048, 4096, 8192])
    parser.add_argument("--turns", type=int, default=5)
    parser.add_argument("--serve", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.serve:
        serve()
    else:
        compare(options.command, options.routines, options.sizes, options.turns)


if __name__ == "__main__":
    main()
