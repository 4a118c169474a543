#!/usr/bin/env python3
"""Writes tests/fixtures/columns with NumPy and pyarrow, from the first bundled puzzles."""

import csv
from decimal import Decimal
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa  # type: ignore[import-untyped]
import pyarrow.parquet as pq  # type: ignore[import-untyped]
from numpy.typing import NDArray

ROOT: Path = Path(__file__).resolve().parent.parent
OUT: Path = ROOT / "tests" / "fixtures" / "columns"
ROWS: int = 3


def numbers(grids: list[str]) -> NDArray[np.uint8]:
    return np.array([list(grid.replace(".", "0")) for grid in grids]).astype(np.uint8)


def write_arrays(puzzles: list[str], solutions: list[str]) -> None:
    flat, solved = numbers(puzzles), numbers(solutions)
    square = flat.reshape(-1, 9, 9)
    arrays: dict[str, NDArray[Any]] = {
        "puzzles-int8": square.astype(np.int8),
        "puzzles-big-endian": flat.astype(">i4"),
        "puzzles-fortran": np.asfortranarray(square.astype(np.uint16)),
        "puzzles-half": flat.astype(np.float16),
        "puzzles-channel": square.astype(np.float32)[..., None],
        "puzzles-shifted": flat.astype(np.int64) + 1,
        "puzzles-text": np.array(puzzles),
        "pairs-stacked": np.stack([flat, solved], axis=1),
        "labels-shifted": solved + 1,
        "refused-pickle": np.array(puzzles, dtype=object),
        "refused-one-hot": np.eye(10, dtype=np.uint8)[flat],
    }
    for name, array in arrays.items():
        np.save(OUT / f"{name}.npy", array)
    np.savez_compressed(OUT / "pairs-named.npz", y=solved, rating=np.arange(ROWS), x=square)
    settings: Any = {"seed": 1}
    np.savez_compressed(OUT / "pairs-with-pickle.npz", puzzle=flat, solution=solved, meta=settings)
    np.savez_compressed(OUT / "refused-pickled-labels.npz", x=flat, y=np.array(solutions, object))
    np.savez(OUT / "refused-unequal.npz", flat, solved[1:])


def write_tables(puzzles: list[str], solutions: list[str]) -> None:
    flat, solved = numbers(puzzles), numbers(solutions)
    system = {"role": "system", "content": "You solve puzzles."}
    tables: dict[str, dict[str, Any]] = {
        "pairs-with-image": {
            "image": [{"bytes": bytes(range(256)) * 40, "path": "a.png"}] * ROWS,
            "made": pa.array([2**62] * ROWS, pa.timestamp("ms")),
            "question": pa.array(puzzles).dictionary_encode(),
            "answer": pa.array(solutions, pa.large_string()),
        },
        "pairs-lists": {"board": flat.reshape(-1, 9, 9).tolist(), "solved": solved.tolist()},
        "pairs-binary": {
            "puzzle": pa.array([row.tobytes() for row in flat], pa.binary(81)),
            "solution": [row.tobytes() for row in solved],
        },
        "pairs-half": {
            "puzzle": [[Decimal(int(cell)) for cell in row] for row in flat],
            "solution": list(solved.astype(np.float16)),
        },
        "answers": {
            "id": [0, 1],
            "reply": [[f'It is\n"{right}"', "I cannot."] for right in solutions[:2]],
        },
        "pairs-nested": {"meta": [{"puzzle": p} for p in puzzles], "solution": solutions},
        "puzzles-cells": {"id": range(ROWS)} | {f"c{n}": flat[:, n] for n in range(81)},
        "chat": {
            "input": [[system, {"role": "user", "content": f"Solve {p} now."}] for p in puzzles],
            "ideal": solutions,
        },
    }
    for name, columns in tables.items():
        pq.write_table(
            pa.table(columns),
            OUT / f"{name}.parquet",
            row_group_size=2 if len(columns) < 81 else ROWS,
            # Pages smaller than a row make pyarrow write empty ones.
            data_page_size=100 if name == "pairs-lists" else None,
            write_batch_size=64,
            store_schema=False,
            write_statistics=False,
        )


def write_bombs(puzzle: str) -> None:
    """A few kilobytes each, which stand for hundreds of megabytes."""
    members, text = 40_000_000, pa.array(["x" * 10_000_000])
    for name, big in {
        "long-list": pa.ListArray.from_arrays([0, members], np.zeros(members, np.int8)),
        "long-text": pa.DictionaryArray.from_arrays([0] * 200, text),
    }.items():
        table = pa.table({"puzzle": [puzzle] * len(big), "big": big})
        file = OUT / f"refused-{name}.parquet"
        pq.write_table(table, file, compression="zstd", store_schema=False, write_statistics=False)


def main() -> None:
    with (ROOT / "datasets" / "easy.csv").open() as file:
        rows = list(islice(csv.DictReader(file), ROWS))
    puzzles, solutions = [row["puzzle"] for row in rows], [row["solution"] for row in rows]
    OUT.mkdir(exist_ok=True)
    write_arrays(puzzles, solutions)
    write_tables(puzzles, solutions)
    write_bombs(puzzles[0])


if __name__ == "__main__":
    main()
