#!/usr/bin/env python3
"""Times `validate` on the same easy rows in each format, in turns. Needs NumPy and pyarrow."""

import argparse
import json
import statistics
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]
from harness import Command, build_ninebench, expand, header, in_turns, output, ratio, row, seconds

ROWS: int = 2_000_000


def write_formats(source: Path, folder: Path) -> dict[str, Command]:
    """Returns the arguments that read each format."""
    lines = source.read_text().replace(".", "0").splitlines()[1:]
    columns = {
        "puzzle": [line[:81] for line in lines],
        "solution": [line[82:163] for line in lines],
    }
    (folder / "rows.csv").write_text("puzzle,solution\n" + "".join(f"{s[:163]}\n" for s in lines))
    pq.write_table(pa.table(columns), folder / "rows.parquet")
    puzzles, solutions = (
        np.frombuffer("".join(grids).encode(), np.uint8).reshape(-1, 81) - ord("0")
        for grids in columns.values()
    )
    np.save(folder / "pairs.npy", np.stack([puzzles, solutions], axis=1))
    np.savez(folder / "rows.npz", puzzles=puzzles, solutions=solutions)
    np.save(folder / "puzzles.npy", puzzles)
    np.save(folder / "solutions.npy", solutions)
    return {
        "CSV": [folder / "rows.csv"],
        "Parquet": [folder / "rows.parquet"],
        "`.npy` of pairs": [folder / "pairs.npy"],
        "`.npz`": [folder / "rows.npz"],
        "two `.npy` files": [folder / "puzzles.npy", "--solutions", folder / "solutions.npy"],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a CSV file of easy puzzles with their solutions")
    parser.add_argument("--older", type=Path, help="another build, to race on CSV and Parquet")
    parser.add_argument("--turns", type=int, default=9)
    arguments, ours = parser.parse_args(), build_ninebench("parquet")
    header("format", "ns a row", "÷ CSV", "speed-up on two threads", "over the older build")
    with tempfile.TemporaryDirectory() as name:
        rows = expand(ours, arguments.corpus, ROWS, source := Path(name) / "source", "csv")
        formats = write_formats(source, Path(name))

        def validate(program: Path, files: Command, threads: int) -> Command:
            return [program, "validate", "-q", "--json", "--threads", threads, *files]

        for label, files in formats.items():
            commands = [
                validate(ours, formats["CSV"], 1),
                *(validate(ours, files, n) for n in (1, 2)),
            ]
            if json.loads(output(commands[-1]))["supplied_solutions"] != rows:
                raise SystemExit(f"{label}: not every solution was checked")
            if arguments.older and label in ("CSV", "Parquet"):
                commands.append(validate(arguments.older, files, 1))
            csv, one, two, *older = in_turns(
                arguments.turns, *(partial(seconds, c) for c in commands)
            )
            each = f"{statistics.median(one) / rows * 1e9:.0f}"
            gain = f"{ratio(older[0], one):.1f}×" if older else ""
            row(label, each, f"{ratio(one, csv):.2f}", f"{ratio(one, two):.2f}×", gain)


if __name__ == "__main__":
    main()
