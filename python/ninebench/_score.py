"""Scoring predictions, in files or in memory."""

import json
import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ninebench import _native
from ninebench._batch import BOXES, Batch, Box, Puzzles, check_aligned, content, is_null, spell
from ninebench._files import Path, Reading, Result, parsed, source

if TYPE_CHECKING:
    from typing_extensions import Unpack

# Rows in memory are scored as a file of JSON Lines. No model may have one of these keys.
PUZZLE, GROUP = "the puzzle", "the group"


def score(
    puzzles: "Puzzles | Path",
    predictions: Any = None,
    *,
    prediction_column: str | int | Sequence[str | int] = (),
    group_by: str | Iterable[object] | None = None,
    **reading: "Unpack[Reading]",
) -> Result:
    """Scores predictions as `ninebench score` does, and returns what its `--json` prints.

    `predictions` has one for each puzzle, in order: an array, or strings, which may be prose or
    None. A dict of several, by name, is compared pair by pair. `group_by` is "clues", "grade", or a
    value for each puzzle.

    If `puzzles` is the path of a file, then `predictions` is another or `prediction_column` names
    columns, and `group_by` may name one too. It takes the keywords of `validate` for reading.
    """
    if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and _is_path(puzzles)):
        named = (
            [prediction_column] if isinstance(prediction_column, str | int) else prediction_column
        )
        columns = [str(column) for column in named]
        if not isinstance(group_by, str | None) or not isinstance(
            predictions, str | os.PathLike | None
        ):
            raise ValueError("with a file of puzzles, predictions is a path and group_by a column")
        return parsed(_native.score(source(puzzles, reading), columns, predictions, group_by))
    if prediction_column or reading.keys() - {"box", "threads"}:
        raise ValueError("for puzzles in memory, the other keywords are group_by, box and threads")

    batch = Batch(puzzles, reading.get("box"))
    cells = _native.cells(batch.native)
    if len(cells) == 0:
        raise ValueError("there is no puzzle to score")
    side = math.isqrt(cells.shape[1])
    box = batch.box or BOXES[side]
    models = predictions if isinstance(predictions, Mapping) else {"prediction": predictions}
    check_aligned(puzzles, group_by, *models.values())
    names, digits = [str(name) for name in models], batch.digits[:side]
    if len({*names} - {PUZZLE, GROUP, "clues", "grade"}) < len(names):
        raise ValueError(f"each model needs a name of its own that is no column's, unlike {names}")
    table: dict[str, Sequence[object]] = {PUZZLE: spell(cells, digits)}
    table |= {
        str(name): _answers(own, box, digits, batch.is_single) for name, own in models.items()
    }
    if not isinstance(group_by, str | None):
        table[GROUP] = [None if is_null(value) else str(value) for value in content(group_by)]
        group_by = GROUP
    for name, column in table.items():
        if len(column) != len(cells):
            raise ValueError(f"there are {len(cells)} puzzles, and {name} has {len(column)} rows")
    rows = (dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True))
    reading |= {"puzzle_column": PUZZLE, "box": box, "alphabet": digits}
    lines = source([], reading, memory="\n".join(map(json.dumps, rows)).encode())
    return parsed(_native.score(lines, names, None, group_by))


def _is_path(text: str) -> bool:
    is_grid = len(text) >= 16 and re.fullmatch(r"[\d.A-Pa-px_*?,|+\s-]*", text)
    return os.path.exists(text) or not is_grid


def _answers(predictions: Any, box: Box, digits: str, is_single: bool) -> Sequence[str | None]:
    if is_single:
        return [_answer(predictions, box, digits)]
    if predictions is None or isinstance(predictions, str):
        raise ValueError("give a prediction for each puzzle")
    items = content(predictions)
    if isinstance(items, np.ndarray):
        return _spelled(items, box, digits)
    return [_answer(one, box, digits) for one in items]


def _answer(one: Any, box: Box, digits: str) -> str | None:
    if isinstance(one, str | bytes):
        return one if isinstance(one, str) else one.decode(errors="replace")
    if is_null(one):
        return None
    cells = np.array(content(one))
    if cells.dtype.kind not in "iu":
        raise ValueError(f"a prediction is text or integers, and one is {one!r:.40}")
    is_whole = cells.size == len(digits) ** 2
    return _spelled(cells.reshape(-1), box, digits)[0] if is_whole else None


def _spelled(array: Any, box: Box, digits: str) -> list[str]:
    """A number that is no digit is a wrong cell, and no error."""
    rows = np.asarray(Batch(array, box).rows)
    return spell(np.where((rows >= 0) & (rows <= len(digits)), rows, 0).astype(np.uint8), digits)
