"""Scoring predictions, in files or in memory."""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from ninebench import _native
from ninebench._batch import (
    BOXES,
    Batch,
    Box,
    Cells,
    Puzzles,
    as_utf8,
    check_aligned,
    check_range,
    content,
    is_null,
)
from ninebench._files import Path, Reading, Result, parsed, source

if TYPE_CHECKING:
    from typing_extensions import Unpack

#: What the result calls groups that are given as a value for each puzzle.
GROUP = "the group"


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
    threads = reading.get("threads")
    if threads is not None:
        check_range("threads", threads, 1, bits=10)

    batch = Batch(puzzles, reading.get("box"))
    if len(batch.rows) == 0:
        raise ValueError("there is no puzzle to score")
    side = math.isqrt(_native.cells((batch.rows[:1], batch.box)).shape[1])
    box = batch.box or BOXES[side]
    given = predictions if isinstance(predictions, Mapping) else {"prediction": predictions}
    check_aligned(puzzles, group_by, *given.values())
    models = {str(name): _answers(own, box, batch.is_single) for name, own in given.items()}
    if len(models) < len(given):
        raise ValueError(f"each model needs a name of its own, unlike {list(given)}")
    values: Iterable[object] | None = None
    if not isinstance(group_by, str | None):
        group_by, values = GROUP, group_by
    elif group_by in given:
        values = given[group_by]
    groups = None if values is None else [_group(value) for value in content(values)]
    digits, answers = batch.digits[:side], list(models.items())
    return parsed(_native.score_in_memory(batch.native, answers, digits, group_by, groups, threads))


def _group(value: object) -> str:
    return "" if is_null(value) else as_utf8(str(value))


def _is_path(text: str) -> bool:
    is_grid = len(text) >= 16 and re.fullmatch(r"[\d.A-Pa-px_*?,|+\s-]*", text)
    return os.path.exists(text) or not is_grid


def _answers(predictions: Any, box: Box, is_single: bool) -> Cells | list[str | bytes | None]:
    if is_single:
        return [_answer(predictions, box)]
    if predictions is None or isinstance(predictions, str):
        raise ValueError("give a prediction for each puzzle")
    items = content(predictions)
    if isinstance(items, np.ndarray):
        return _cells(items, box)
    return [_answer(one, box) for one in items]


def _answer(one: Any, box: Box) -> str | bytes | None:
    """Text stays text, and numbers become one byte for each cell."""
    if isinstance(one, str | bytes):
        return as_utf8(one) if isinstance(one, str) else one.decode(errors="replace")
    if is_null(one):
        return None
    cells = np.array(content(one))
    if cells.dtype.kind not in "iu":
        raise ValueError(f"a prediction is text or integers, and one is {one!r:.40}")
    return _cells(cells.reshape(-1), box).tobytes() if cells.size == math.prod(box) ** 2 else None


def _cells(array: Any, box: Box) -> Cells:
    """A number that is no digit is a wrong cell, and no error."""
    rows = np.asarray(Batch(array, box).rows)
    return np.where((rows >= 0) & (rows <= math.prod(box)), rows, 0).astype(np.uint8, order="C")
