#!/usr/bin/env python3
"""Times the installed Python package on arrays against `validate` on the same puzzles in a file."""

import argparse
import tempfile
import timeit
from functools import partial
from pathlib import Path

import ninebench
import numpy as np
from harness import build_ninebench, expand, header, in_turns, output, ratio, row, seconds


def small_calls() -> None:
    """One puzzle at a time, as a reward function in training has them."""
    cells, solved = (grids[0] for grids in ninebench.generate(1, seed=1))
    line, answer = ("".join(map(str, grid)) for grid in (cells, solved))
    header("one puzzle", "as a string, µs", "as an array, µs")
    for name in ("solve", "status", "isomorphs", "score_rows"):
        forms = [(line, answer), (cells, solved)] if name == "score_rows" else [(line,), (cells,)]
        calls = [partial(getattr(ninebench, name), *given) for given in forms]
        times = in_turns(15, *(partial(timeit.timeit, call, number=1000) for call in calls))
        row(f"`{name}`", *(f"{1000 * np.median(own):.1f}" for own in times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a file of puzzles with one solution each")
    corpus, ours = parser.parse_args().corpus, build_ninebench("parquet")
    small_calls()
    with tempfile.TemporaryDirectory() as folder:
        lines, array = Path(folder) / "puzzles.txt", Path(folder) / "puzzles.npy"
        rows = expand(ours, corpus, 1_000_000, lines)
        output([ours, "convert", "-q", lines, "--out", array])
        puzzles = np.load(array)
        header(f"{rows:,} puzzles", "`count_solutions`, ms", "`validate`, ms", "ratio")
        forms = {
            "uint8": puzzles,
            "int64": puzzles.astype(np.int64),
            "uint8, in Fortran order": np.asfortranarray(puzzles),
        }
        for label, form in forms.items():
            if not (ninebench.count_solutions(form) == 1).all():
                raise SystemExit("not every puzzle has one solution")
            count = partial(timeit.timeit, partial(ninebench.count_solutions, form), number=1)
            times = in_turns(15, count, partial(seconds, [ours, "validate", "-q", lines]))
            row(label, *(f"{1000 * np.median(own):.0f}" for own in times), f"{ratio(*times):.2f}")


if __name__ == "__main__":
    main()
