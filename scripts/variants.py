#!/usr/bin/env python3
"""Times proofs of uniqueness under variant rules, on one thread.

It makes its own diagonal and pencilmark puzzles. With --tdoku, that solver's shared library proves
the same pencilmark puzzles unique, in turns with ninebench. With --killers, a file in the forums'
form is timed as well, in turns with any --killer-peer command that solves the same puzzles.
"""

import argparse
import ctypes
import os
import random
import shlex
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

NINEBENCH = os.environ.get("NINEBENCH", "target/release/ninebench")
ROUNDS = 7


def ninebench(*arguments: object, given: str = "") -> str:
    command = [NINEBENCH, *map(str, arguments)]
    result = subprocess.run(command, input=given, capture_output=True, text=True, check=False)
    if result.returncode > 1:
        raise SystemExit(result.stderr)
    return result.stdout


def minimal_pencilmarks(count: int) -> list[str]:
    """Starts from full grids, and puts back in random order each mark that leaves one solution."""
    rows = ninebench("generate", "--count", count, "--format", "csv").splitlines()[1:]
    grids = [row.split(",")[1] for row in rows]
    puzzles = [
        "".join(d if d == own else "." for own in grid for d in "123456789") for grid in grids
    ]
    orders = [random.Random(seed).sample(range(729), 729) for seed in range(count)]
    for step in zip(*orders, strict=True):
        wider = [
            one[:at] + str(at % 9 + 1) + one[at + 1 :]
            for one, at in zip(puzzles, step, strict=True)
        ]
        answers = ninebench("solve", "-", "--mode", "unique", given="\n".join(wider)).split()
        trials = zip(puzzles, wider, answers, strict=True)
        puzzles = [new if answer.isdigit() else old for old, new, answer in trials]
    return puzzles


def validation(path: Path, *flags: str) -> Callable[[], object]:
    """The whole command, which fails unless every puzzle is unique."""
    command = [NINEBENCH, "validate", str(path), "--threads", "1", *flags]
    return lambda: subprocess.run(command, capture_output=True, check=True)


def by_tdoku(library: str, puzzles: list[str]) -> Callable[[], object]:
    solve = ctypes.CDLL(library).TdokuSolverDpllTriadSimd
    solve.restype = ctypes.c_size_t
    solution, guesses = ctypes.create_string_buffer(82), ctypes.byref(ctypes.c_size_t())
    lines = [puzzle.encode() for puzzle in puzzles]

    def prove_all() -> None:
        if any(solve(line, ctypes.c_size_t(2), 0, solution, guesses) != 1 for line in lines):
            raise SystemExit("tdoku disagrees: it finds that a puzzle is not unique")

    return prove_all


def race(title: str, puzzles: int, solvers: dict[str, Callable[[], object]]) -> None:
    times: dict[str, list[float]] = {name: [] for name in solvers}
    for _ in range(ROUNDS):
        for name, run in solvers.items():
            started = time.perf_counter()
            run()
            times[name].append(time.perf_counter() - started)
    for name, own in times.items():
        seconds = statistics.median(own)
        ratio = statistics.median(a / b for a, b in zip(own, times["ninebench"], strict=True))
        print(
            f"{title}: {name} takes {seconds:.3f} s, {puzzles / seconds:,.0f} a second, {ratio:.2f}× ninebench's time"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="how many diagonal puzzles")
    parser.add_argument("--tdoku", help="the path of libtdoku.so")
    parser.add_argument("--killers", type=Path, help="Killer puzzles in the forums' form")
    parser.add_argument("--killer-peer", help="a command that proves those Killers unique")
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps the puzzles for the next run"
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        diagonal, marked = folder / "diagonal.txt", folder / "pencilmarks.txt"
        if not diagonal.exists():
            diagonal.write_text(
                ninebench("generate", "--rules", "diagonal", "--count", options.count)
            )
            marked.write_text("\n".join(minimal_pencilmarks(options.count // 250 + 1)) + "\n")
        count = len(diagonal.read_text().split())
        race("diagonal", count, {"ninebench": validation(diagonal, "--rules", "diagonal")})

        puzzles = marked.read_text().split()
        peers = {"tdoku": by_tdoku(options.tdoku, puzzles)} if options.tdoku else {}
        race("pencilmarks", len(puzzles), {"ninebench": validation(marked), **peers})
    if options.killers:
        solvers = {"ninebench": validation(options.killers, "--layout", "killer")}
        if options.killer_peer:
            peer = shlex.split(options.killer_peer)
            solvers["the peer"] = lambda: subprocess.run(peer, capture_output=True, check=True)
        race("Killer", len(options.killers.read_text().split()), solvers)


if __name__ == "__main__":
    main()
