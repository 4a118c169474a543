#!/usr/bin/env python3
"""Measures how ninebench scales with threads and with rows, and how it takes the hard cases.

Needs GNU time, and 2 GB of temporary space.
"""

import argparse
import csv
import json
import math
import random
import tempfile
from functools import partial
from pathlib import Path

from harness import (
    ROOT,
    Command,
    build_ninebench,
    header,
    in_turns,
    isomorphs,
    output,
    ratio,
    row,
    seconds,
)


def expand(ours: Path, corpus: Path, rows: int, file: Path, style: str = "line") -> int:
    copies = math.ceil(rows / isomorphs(ours, corpus, 1, file))
    return isomorphs(ours, corpus, copies, file, style)


def threads(ours: Path, corpora: dict[Path, int], folder: Path) -> None:
    header("corpus", "two threads ÷ two processes")
    for corpus, rows in corpora.items():
        expand(ours, corpus, rows, file := folder / "puzzles.txt")
        one: Command = [ours, "validate", "-q", file, "--threads", 1]
        two: Command = [ours, "validate", "-q", file, "--threads", 2]
        apart, together = in_turns(11, partial(seconds, one, one), partial(seconds, two))
        # The two processes get through the file twice.
        row(corpus.stem, f"{ratio(apart, together) / 2:.0%}")


def footprint(command: Command, rows: int, folder: Path) -> str:
    time = seconds(["time", "--quiet", "--format", "%M", "--output", folder / "peak", *command])
    peak = int((folder / "peak").read_text()) * 1024
    return f"{time / rows * 1e9:,.0f} ns a row, {peak / 1e6:.0f} MB"


def streaming(ours: Path, corpus: Path, folder: Path) -> None:
    header("rows", "`validate`", "`solve`", "`bench`")
    run: Command = ["--solvers", "bitmask,propagate", "--out", folder / "run", "--force"]
    jobs: list[Command] = [["validate"], ["solve"], ["bench", *run]]
    for wanted in (1_000_000, 10_000_000):
        rows = expand(ours, corpus, wanted, file := folder / "puzzles.txt", "csv")
        row(f"{rows:,}", *(footprint([ours, *job, "-q", file], rows, folder) for job in jobs))


def dedupe(ours: Path, corpus: Path, folder: Path) -> None:
    header("rows", "classes", "`dedupe --threads 1`")
    chance = random.Random(1)
    for wanted in (1_000_000, 5_000_000):
        rows = expand(ours, corpus, wanted, folder / "puzzles.txt")
        # One digit written at random makes nearly every isomorph a class of its own.
        with (folder / "puzzles.txt").open() as lines, (file := folder / "mixed").open("w") as out:
            for line in lines:
                cell, digit = divmod(chance.randrange(729), 9)
                out.write(f"{line[:cell]}{digit + 1}{line[cell + 1 :]}")
        command: Command = [ours, "dedupe", "-q", file, "--threads", 1, "--json"]
        classes = json.loads(output(command))["classes"]
        row(f"{rows:,}", f"{classes:,}", footprint(command, rows, folder))


def hard_cases(ours: Path, folder: Path) -> None:
    header("hard case", "status", "1,000 isomorphs, ms")
    with (ROOT / "tests/fixtures/hard-cases.csv").open() as cases:
        for number, case in enumerate(csv.DictReader(cases), start=1):
            (folder / "case").write_text(case["puzzle"])
            isomorphs(ours, folder / "case", 1000, file := folder / "puzzles.txt")
            command: Command = [ours, "validate", "-q", file, "--threads", 1, "--json"]
            if json.loads(output(command))[case["status"]] != 1000:
                raise SystemExit(f"not every isomorph of case {number} is {case['status']}")
            row(number, case["status"], f"{seconds(command) * 1000:.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("easy", type=Path, help="a CSV file of easy puzzles with their solutions")
    parser.add_argument("hard", type=Path, help="a file of very hard puzzles")
    arguments, ours = parser.parse_args(), build_ninebench()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        threads(ours, {arguments.easy: 5_000_000, arguments.hard: 90_000}, folder)
        streaming(ours, arguments.easy, folder)
        dedupe(ours, arguments.easy, folder)
        hard_cases(ours, folder)


if __name__ == "__main__":
    main()
