#!/usr/bin/env python3
"""Checks that `sliced` and the `sudoku` crate give random puzzles the same status, one by one."""

import argparse
import random
import tempfile
from collections import Counter
from pathlib import Path

from harness import build_ninebench, build_peer, isomorphs, output

SOURCES, COPIES = 10_000, 50
PEER_COUNTS = {"unique": "1", "multiple": "2", "unsolvable": "0", "conflict": "0"}


def mutate(line: str, chance: random.Random) -> str:
    """Adds right clues, drops clues or writes any digit, so that every status comes up."""
    cells, solution = list(line[:81]), line[82:163]
    for _ in range(chance.randrange(6)):
        cell, kind = chance.randrange(81), chance.random()
        if kind < 0.2:
            cells[cell] = str(chance.randint(1, 9))
        else:
            cells[cell] = "." if kind < 0.7 else solution[cell]
    return "".join(cells) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=10_000_000)
    wanted, ours, peer = parser.parse_args().count, build_ninebench(), build_peer()
    statuses: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        sources, copies, file = (Path(folder) / name for name in ("sources", "copies", "puzzles"))
        while (seed := statuses.total()) < wanted:
            flags = ["--seed", str(seed), "--count", str(SOURCES), "--format", "csv"]
            output([ours, "generate", "-q", *flags, "--out", sources])
            isomorphs(ours, sources, COPIES, copies, "csv")
            chance = random.Random(seed)
            puzzles = [mutate(line, chance) for line in copies.read_text().splitlines()[1:]]
            file.write_text("".join(puzzles))
            found = output([ours, "solve", "-q", file, "--solver", "sliced", "--mode", "unique"])
            expected = output([peer, "status", file])
            for puzzle, answer, count in zip(puzzles, found.split(), expected.split(), strict=True):
                status = "unique" if len(answer) == 81 else answer
                if PEER_COUNTS.get(status) != count:
                    raise SystemExit(f"{puzzle.strip()}: {status}, but the peer counts {count}")
                statuses[status] += 1
    print(f"{statuses.total():,} puzzles agree: {dict(statuses)}")


if __name__ == "__main__":
    main()
