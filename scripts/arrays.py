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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a file of puzzles with one solution each")
    corpus, ours = parser.parse_args().corpus, build_ninebench("parquet")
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
