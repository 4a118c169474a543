#!/usr/bin/env python3
"""Measures how ninebench scales with threads and with rows, and how it takes the hard cases.

Needs GNU time, and 2 GB of temporary space.
"""

import argparse
import csv
import json
import random
import tempfile
from functools import partial
from pathlib import Path

from harness import (
    ROOT,
    Command,
    build_ninebench,
    expand,
    footprint,
    header,
    in_turns,
    isomorphs,
    output,
    ratio,
    row,
    seconds,
)


def threads(ours: Path, corpora: dict[Path, int], folder: Path) -> None:
    header("corpus", "two threads ÷ one", "two processes ÷ one")
    for corpus, rows in corpora.items():
        expand(ours, corpus, rows, file := folder / "puzzles.txt", "csv")
        one: Command = [ours, "validate", "-q", file, "--threads", 1]
        two: Command = [ours, "validate", "-q", file, "--threads", 2]
        measures = partial(seconds, one), partial(seconds, two), partial(seconds, one, one)
        alone, together, apart = in_turns(11, *measures)
        # The two processes get through the file twice.
        row(corpus.stem, f"{ratio(alone, together):.2f}", f"{2 * ratio(alone, apart):.2f}")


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


def regular_grids(ours: Path, corpus: Path, folder: Path) -> None:
    """Shuffles of the grid that a widely copied generator starts from have many symmetries."""
    header("10,000 rows for `dedupe`", "÷ ordinary puzzles")
    cells = [(3 * (r % 3) + r // 3 + c) % 9 + 1 for r in range(9) for c in range(9)]
    full = "".join(map(str, cells))
    (folder / "full").write_text(full)
    (folder / "dug").write_text("".join("." if n % 7 == 0 else full[n] for n in range(81)))
    for source in ("full", "dug"):
        isomorphs(ours, folder / source, 10_000, folder / f"{source}.txt")
    usual, flags = folder / "usual.txt", ["-q", "--threads", "1", "--json"]
    output(
        [ours, "generate", "-q", "--from", corpus, "--limit", 10_000, "--count", 1, "--out", usual]
    )
    cases: dict[str, tuple[Command, Command]] = {
        "shuffles of the pattern": ([folder / "full.txt"], [usual]),
        "puzzles dug from them, with `--against`": (
            [folder / "dug.txt", "--against", folder / "dug.txt"],
            [usual, "--against", usual],
        ),
    }
    for label, inputs in cases.items():
        measures = (partial(seconds, [ours, "dedupe", *flags, *files]) for files in inputs)
        row(label, f"{ratio(*in_turns(5, *measures)):.1f}")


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


def awkward_inputs(ours: Path, folder: Path) -> None:
    """Ten times the input should take at most ten times the time and the memory."""
    puzzle = (ROOT / "datasets/easy.csv").read_text().splitlines()[1][:81]

    def files(count: int) -> Command:
        for number in range(count):
            own = folder / f"files-{count}" / f"{number:05}-{'long-name' * 8}"
            own.mkdir(parents=True)
            (own / "the-puzzles-of-this-part.txt").write_text(puzzle + "\n")
        return ["validate", folder / f"files-{count}"]

    def keys(count: int) -> Command:
        rows = (json.dumps({"puzzle": puzzle, f"key{number}": 1}) for number in range(count))
        (folder / "keys.jsonl").write_text("\n".join(rows))
        return ["convert", "--json", folder / "keys.jsonl"]

    def malformed(count: int) -> Command:
        (folder / "bad.txt").write_text(f"{puzzle}\n" * 100 + "x\n" * count)
        return ["validate", folder / "bad.txt"]

    header("input", "N", "at N", "at 10 N")
    for make, count in [(files, 1000), (keys, 100_000), (malformed, 1_000_000)]:
        costs = [footprint([ours, "-q", *make(rows)], rows, folder) for rows in (count, 10 * count)]
        row(make.__name__, f"{count:,}", *costs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("easy", type=Path, help="a CSV file of easy puzzles with their solutions")
    parser.add_argument("hard", type=Path, help="a file of very hard puzzles")
    arguments, ours = parser.parse_args(), build_ninebench()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        threads(ours, {arguments.easy: 5_000_000, arguments.hard: 40_000}, folder)
        streaming(ours, arguments.easy, folder)
        dedupe(ours, arguments.easy, folder)
        regular_grids(ours, arguments.easy, folder)
        hard_cases(ours, folder)
        awkward_inputs(ours, folder)


if __name__ == "__main__":
    main()
