#!/usr/bin/env python3
"""Races ninebench against the `sudoku` crate: whole processes, one thread, in turns."""

import argparse
import json
import math
import statistics
import tempfile
from functools import partial
from pathlib import Path

from harness import (
    Command,
    build_ninebench,
    build_peer,
    header,
    in_turns,
    isomorphs,
    output,
    ratio,
    row,
    seconds,
)

# Enough isomorphs are made to keep the peer busy for about this long.
PEER_SECONDS = 1.5


def race(turns: int, *commands: Command) -> list[list[float]]:
    return in_turns(turns, *(partial(seconds, command) for command in commands))


def each(times: list[float], puzzles: int) -> str:
    return f"{statistics.median(times) / puzzles * 1e6:.3g}"


def validate(ours: Path, peer: Path, corpora: list[Path], file: Path, turns: int) -> None:
    header("corpus", "puzzles", "peer, µs", "`validate`, µs", "speed-up", "`propagate` ÷ peer")
    speed_ups, slowdowns = [], []
    for corpus in corpora:
        copies, puzzles = 1, isomorphs(ours, corpus, 1, file)
        while (time := seconds([peer, "validate", file])) < PEER_SECONDS * 0.8:
            copies = math.ceil(copies * PEER_SECONDS / time)
            puzzles = isomorphs(ours, corpus, copies, file)
        theirs: Command = [peer, "validate", file]
        sliced: Command = [ours, "validate", file, "--threads", 1, "-q", "--json"]
        solver: Command = ["--solver", "propagate", "--mode", "unique"]
        propagate: Command = [ours, "solve", file, "--threads", 1, "-q", *solver]
        found, expected = json.loads(output(sliced)), json.loads(output(theirs))
        found["none"] = found["unsolvable"] + found["conflict"]
        if any(found[key] != expected[key] for key in ("none", "unique", "multiple")):
            raise SystemExit(f"{corpus}: the counts differ: {found} against {expected}")
        base, fast, single = race(turns, theirs, sliced, propagate)
        speed_ups.append(ratio(base, fast))
        slowdowns.append(ratio(single, base))
        times = each(base, puzzles), each(fast, puzzles)
        row(corpus.stem, f"{puzzles:,}", *times, f"{speed_ups[-1]:.1f}×", f"{slowdowns[-1]:.2f}")
    speed_up, slowdown = map(statistics.geometric_mean, (speed_ups, slowdowns))
    row("geometric mean", "", "", "", f"{speed_up:.1f}×", f"{slowdown:.2f}")


def dedupe(ours: Path, peer: Path, corpora: list[Path], file: Path, turns: int) -> None:
    header("corpus", "puzzles", "peer, µs", "`dedupe`, µs", "speed-up")
    for corpus in corpora:
        puzzles = isomorphs(ours, corpus, 1, file)
        theirs: Command = [peer, "canonical", file]
        mine: Command = [ours, "dedupe", file, "--threads", 1, "-q", "--json"]
        if json.loads(output(mine))["classes"] != json.loads(output(theirs))["classes"]:
            raise SystemExit(f"{corpus}: the numbers of classes differ")
        base, fast = race(turns, theirs, mine)
        times = each(base, puzzles), each(fast, puzzles)
        row(corpus.stem, f"{puzzles:,}", *times, f"{ratio(base, fast):.0f}×")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="files of 9x9 puzzles")
    parser.add_argument("--dedupe", action="store_true", help="race canonical forms instead")
    parser.add_argument("--turns", type=int, default=5)
    arguments = parser.parse_args()
    job = dedupe if arguments.dedupe else validate
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "puzzles.txt"
        job(build_ninebench(), build_peer(), arguments.corpora, file, arguments.turns)


if __name__ == "__main__":
    main()
