#!/usr/bin/env python3
"""Measures grading, rating and levels on one thread, and the memory of jobs that keep columns.

Needs qqwing and GNU time.
"""

import argparse
import shlex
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


def rating(ours: Path, puzzles: Path, peers: list[str]) -> None:
    """Only the puzzles of up to 4.4 are raced, since a peer would spend far longer on the rest."""
    rows = output([ours, "analyze", puzzles, "--add", "rating", "-q"]).splitlines()[1:]
    rated = [line[:81] + "\n" for line in rows if not line.endswith(",")]
    (file := puzzles.with_name("rated.txt")).write_text("".join(rated * 4))
    mine: Command = [ours, "analyze", file, "--add", "rating", "-q", "--threads", 1]
    theirs = [shlex.split(peer.replace("{}", str(file.with_suffix("")))) for peer in peers]
    times = in_turns(5, *(partial(seconds, command) for command in [mine, *theirs]))
    header("rating puzzles of up to 4.4", "a second", "ninebench's lead")
    for name, own in zip(["ninebench", *peers], times, strict=True):
        row(name, f"{4 * len(rated) / min(own):,.0f}", f"{ratio(own, times[0]):.1f}")


def levels(ours: Path) -> None:
    header("level", "1,000 at 9x9 with a half turn, s", "their mean clues", "20 at 16x16, s")
    for level in ("easy", "medium", "hard", "expert"):
        make: Command = [ours, "generate", "--level", level, "-q", "--threads", 1]
        nine: Command = [*make, "--count", 1000, "--symmetry", "half-turn"]
        clues = sum(map(str.isdigit, output(nine))) / 1000
        large = seconds([*make, "--count", 20, "--size", 16])
        row(level, f"{seconds(nine):.2f}", f"{clues:.1f}", f"{large:.1f}")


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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--rater",
        action="append",
        default=[],
        metavar="COMMAND",
        help="a peer that rates the puzzles of the file {}.txt, as in 'skfr -i{}'",
    )
    raters, ours = parser.parse_args().rater, build_ninebench("parquet")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file in ("puzzles.txt", "puzzles.csv"):
            output([ours, "generate", "-q", "--count", GRADED, "--seed", 1, "--out", folder / file])
        against_qqwing(ours, folder / "puzzles.txt")
        rating(ours, folder / "puzzles.txt", raters)
        levels(ours)
        memory(ours, folder / "puzzles.csv", folder)


if __name__ == "__main__":
    main()
