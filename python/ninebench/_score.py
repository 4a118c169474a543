"""Scoring predictions, in files or in memory."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ninebench import _native
from ninebench._batch import BOXES, Batch, Puzzles, spell
from ninebench._files import Path, Reading, Result, parsed, source

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Rows in memory are scored as a file of JSON Lines. These keys cannot be mistaken for a model's.
PUZZLE, GROUP = "the puzzle", "the group"


def score(
    puzzles: Puzzles | Path,
    predictions: Any = None,
    *,
    prediction_column: str | Sequence[str] = (),
    group_by: str | Iterable[object] | None = None,
    **reading: "Unpack[Reading]",
) -> Result:
    """Scores predictions as `ninebench score` does, and returns what its `--json` prints.

    `predictions` has one for each puzzle: an array, or strings, which may be prose or None. A dict
    of several, by name, is compared pair by pair. `group_by` is "clues", "grade", or a value for
    each puzzle.

    If `puzzles` is the path of a file, then `predictions` is another or `prediction_column` names
    columns, and `group_by` may name one too.
    """
    if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and _is_path(puzzles)):
        columns = [prediction_column] if isinstance(prediction_column, str) else prediction_column
        if not isinstance(group_by, str | None):
            raise ValueError("for a file, group_by is the name of a column")
        return parsed(_native.score(source(puzzles, reading), columns, predictions, group_by))

    batch = Batch(puzzles, reading.get("box"))
    cells = _native.cells(batch.native)
    reading["box"] = batch.box = batch.box or BOXES[math.isqrt(cells.shape[1])]
    models = predictions if isinstance(predictions, Mapping) else {"prediction": predictions}
    table: dict[str, Sequence[object]] = {PUZZLE: spell(cells)}
    table |= {str(name): _answers(own, batch) for name, own in models.items()}
    if not isinstance(group_by, str | None):
        table[GROUP] = [None if _is_null(value) else str(value) for value in group_by]
        group_by = GROUP
    for name, column in table.items():
        if len(column) != len(cells):
            raise ValueError(f"there are {len(cells)} puzzles, and {name} has {len(column)} rows")
    rows = (
        json.dumps(dict(zip(table, row, strict=True))) for row in zip(*table.values(), strict=True)
    )
    reading["puzzle_column"] = PUZZLE
    lines = source("\n".join(rows).encode(), reading)
    return parsed(_native.score(lines, [str(name) for name in models], None, group_by))


def _is_path(text: str) -> bool:
    return os.path.exists(text) or any(symbol.islower() and symbol != "x" for symbol in text)


def _is_null(value: object) -> bool:
    return value is None or str(value) in ("nan", "<NA>")


def _answers(predictions: Any, puzzles: Batch) -> Sequence[str | None]:
    """A number that is no digit is a wrong cell, and no error."""
    if predictions is None or isinstance(predictions, str):
        if not puzzles.is_single:
            raise ValueError("give a prediction for each puzzle")
        return [predictions]
    if not hasattr(predictions, "__array__") or np.asarray(predictions).dtype.kind in "OSTU":
        predictions = list(predictions)
        if any(isinstance(one, str | bytes) or _is_null(one) for one in predictions):
            return [_answer(one) for one in predictions]
    rows = np.asarray(Batch(predictions, puzzles.box).rows)
    is_digit = (rows >= 0) & (rows <= math.isqrt(rows.shape[1]))
    return spell(np.where(is_digit, rows, 0).astype(np.uint8))


def _answer(one: object) -> str | None:
    if isinstance(one, bytes):
        return one.decode(errors="replace")
    return None if _is_null(one) else str(one.tolist() if isinstance(one, np.ndarray) else one)
