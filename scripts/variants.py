#!/usr/bin/env python3
"""Times proofs of uniqueness under variant rules, on one thread.

It makes its own diagonal and pencilmark puzzles. With --tdoku, that solver's shared library proves
the same pencilmark puzzles unique, in turns with ninebench. With --killers, a file in the forums'
form is timed as well, in turns with any --killer-peer command that solves the same puzzles.
"""

import argparse
import ctypes
import random
import shlex
import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from harness import build_ninebench, header, in_turns, output, ratio, row, seconds

TURNS = 7
Measure = Callable[[], float]


def write_minimal_pencilmarks(ours: Path, count: int, file: Path) -> None:
    """Starts from full grids, and puts back in random order each mark that leaves one solution."""
    rows = output([ours, "generate", "-q", "--count", count, "--format", "csv"]).splitlines()[1:]
    grids = [line.split(",")[1] for line in rows]
    puzzles = ["".join(d if d == own else "." for own in one for d in "123456789") for one in grids]
    orders = [random.Random(seed).sample(range(729), 729) for seed in range(count)]
    for step in zip(*orders, strict=True):
        marks = zip(puzzles, step, strict=True)
        wider = [one[:at] + str(at % 9 + 1) + one[at + 1 :] for one, at in marks]
        file.write_text("\n".join(wider))
        answers = output([ours, "solve", "-q", file, "--mode", "unique"]).split()
        trials = zip(puzzles, wider, answers, strict=True)
        puzzles = [new if answer.isdigit() else old for old, new, answer in trials]
    file.write_text("\n".join(puzzles) + "\n")


def by_tdoku(library: str, file: Path) -> Measure:
    solve = ctypes.CDLL(library).TdokuSolverDpllTriadSimd
    solve.restype = ctypes.c_size_t
    solution, guesses = ctypes.create_string_buffer(82), ctypes.byref(ctypes.c_size_t())
    lines = file.read_bytes().split()

    def prove_all() -> float:
        started = time.perf_counter()
        if any(solve(line, ctypes.c_size_t(2), 0, solution, guesses) != 1 for line in lines):
            raise SystemExit("tdoku disagrees: it finds that a puzzle is not unique")
        return time.perf_counter() - started

    return prove_all


def race(ours: Path, file: Path, flags: list[str], peer: Measure | None = None) -> None:
    command, count = [str(ours), "validate", str(file), "-q", *flags], len(file.read_text().split())
    if f'"unique":{count},' not in "".join(output([*command, "--json"]).split()):
        raise SystemExit(f"{file} has a puzzle that is not unique")
    own, *others = in_turns(TURNS, lambda: seconds([*command, "-j1"]), *filter(None, [peer]))
    cells = [f"{statistics.median(own):.3f}", f"{count / statistics.median(own):,.0f}"]
    for times in others:
        cells += [f"{statistics.median(times):.3f}", f"{ratio(times, own):.2f}"]
    row(file.stem, f"{count:,}", *cells)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000, help="how many diagonal puzzles")
    parser.add_argument("--tdoku", help="the path of libtdoku.so")
    parser.add_argument("--killers", type=Path, help="Killer puzzles in the forums' form")
    parser.add_argument("--killer-peer", help="a command that proves those Killers unique")
    parser.add_argument("--keep", type=Path, help="a folder that keeps the puzzles between runs")
    options, ours = parser.parse_args(), build_ninebench()
    header("variant", "puzzles", "`validate`, s", "a second", "peer, s", "peer ÷ `validate`")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        diagonal, marked = folder / "diagonal.txt", folder / "pencilmarks.txt"
        if not diagonal.exists():
            write_minimal_pencilmarks(ours, max(options.count // 200, 1), marked)
            making = ["--rules", "diagonal", "--count", options.count, "--out", diagonal]
            output([ours, "generate", "-q", *making])
        race(ours, diagonal, ["--rules", "diagonal"])
        race(ours, marked, [], options.tdoku and by_tdoku(options.tdoku, marked))
    if options.killers:
        peer = options.killer_peer and (lambda: seconds(shlex.split(options.killer_peer)))
        race(ours, options.killers, ["--layout", "killer"], peer)


if __name__ == "__main__":
    main()
