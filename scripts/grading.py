#!/usr/bin/env python3
"""Measures grading against qqwing on one thread, and the memory of the jobs that keep columns.

Needs qqwing and GNU time.
"""

import tempfile
from functools import partial
from pathlib import Path

from harness import (
    Command,
    build_ninebench,
    expand,
    footprint,
    header,
    in_turns,
    output,
    ratio,
    row,
    seconds,
)

GRADED, GENERATED = 5000, 100


def against_qqwing(ours: Path, puzzles: Path) -> None:
    header("one thread", "ninebench, a second", "qqwing, a second", "ratio")
    cases: dict[str, tuple[int, Command, str]] = {
        "grading random minimal puzzles": (
            GRADED,
            ["analyze", puzzles, "--add", "grade"],
            f"qqwing --solve --stats < '{puzzles}'",
        ),
        "generating `locked`, or `intermediate`": (
            GENERATED,
            ["generate", "--grade", "locked", "--count", GENERATED],
            f"qqwing --generate {GENERATED} --difficulty intermediate",
        ),
    }
    for label, (count, job, theirs) in cases.items():
        mine, peer = in_turns(
            5,
            partial(seconds, [ours, *job, "-q", "--threads", 1]),
            partial(seconds, ["sh", "-c", theirs]),
        )
        rates = (f"{count / min(times):,.0f}" for times in (mine, peer))
        row(label, *rates, f"{ratio(peer, mine):.1f}")


def memory(ours: Path, puzzles: Path, folder: Path) -> None:
    header("rows", "`analyze`", "`convert` to Parquet", "`score --group-by clues`")
    jobs: list[Command] = [
        ["analyze", "--add", "status,solutions,grade", "--out", folder / "graded.jsonl"],
        ["convert", "--out", folder / "all.parquet"],
        ["score", "--prediction-column", "solution", "--group-by", "clues"],
    ]
    for wanted in (100_000, 1_000_000):
        rows = expand(ours, puzzles, wanted, file := folder / "many.csv", "csv")
        row(f"{rows:,}", *(footprint([ours, *job, "-q", file], rows, folder) for job in jobs))


def main() -> None:
    ours = build_ninebench("parquet")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in ("puzzles.txt", "puzzles.csv"):
            output([ours, "generate", "-q", "--count", GRADED, "--seed", 1, "--out", folder / file])
        against_qqwing(ours, folder / "puzzles.txt")
        memory(ours, folder / "puzzles.csv", folder)


if __name__ == "__main__":
    main()
