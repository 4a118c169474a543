"""Scoring predictions, in files or in memory."""

import json
import math
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ninebench import _native
from ninebench._batch import (
    BOXES,
    Batch,
    Box,
    Cells,
    Puzzles,
    as_utf8,
    check_aligned,
    content,
    is_grid,
    is_null,
    is_pandas,
    is_path,
    not_a_grid,
    spell,
)
from ninebench._files import Path, Reading, Result, parsed, source
from ninebench._variant import Variant, under

if TYPE_CHECKING:
    from typing_extensions import Unpack

Answer: TypeAlias = str | bytes | None
#: What the result calls groups that are given as a value for each puzzle.
GROUP = "the group"
NO_RULES = dict.fromkeys(("rules", "regions", "cages"))


def score(
    puzzles: "Puzzles | Path",
    predictions: Any = None,
    *,
    prediction_column: str | int | Sequence[str | int] = (),
    group_by: str | Iterable[object] | None = None,
    regions: Any = None,
    cages: Any = None,
    sums: Any = None,
    **reading: "Unpack[Reading]",
) -> Result:
    """Scores predictions as `ninebench score` does, and returns what its `--json` prints.

    `predictions` has one for each puzzle, in order: an array, or strings, which may be prose or
    None. A list of them in one puzzle's place is several samples. A dict of several models, by
    name, is compared pair by pair. `group_by` is "clues", "grade", "rating" or a value a row.

    If `puzzles` is the path of a file, then `predictions` is another or `prediction_column` names
    columns, and `group_by` may name one too. It takes the keywords of `validate` for reading.
    """
    maps = {"regions": regions, "cages": cages, "sums": sums}
    if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and _is_path(puzzles)):
        named = (
            [prediction_column] if isinstance(prediction_column, str | int) else prediction_column
        )
        columns = [str(column) for column in named]
        if not isinstance(group_by, str | None) or not isinstance(
            predictions, str | os.PathLike | None
        ):
            raise ValueError("with a file of puzzles, predictions is a path and group_by a column")
        for name in (name for name, given in maps.items() if given is not None):
            raise ValueError(f"with a file of puzzles, give {name}_column in place of {name}")
        return parsed(_native.score(source(puzzles, reading), columns, predictions, group_by))
    if prediction_column or reading.keys() - {"box", "threads", "rules"}:
        raise ValueError(
            "for puzzles in memory, the other keywords are group_by, box, threads, rules, regions,"
            " cages and sums"
        )

    batch = Batch(puzzles, reading.get("box"), reading.get("threads"))
    under(batch, {"rules": reading.get("rules"), **maps})
    if len(batch.rows) == 0:
        raise ValueError("there is no puzzle to score")
    given = predictions if isinstance(predictions, Mapping) else {"prediction": predictions}
    check_aligned(puzzles, group_by, *given.values())
    models = {str(name): _answers(own, batch) for name, own in given.items()}
    if len(models) < len(given):
        raise ValueError(f"each model needs a name of its own, unlike {list(given)}")
    values: Iterable[object] | None = None
    if not isinstance(group_by, str | None):
        group_by, values = GROUP, group_by
    elif group_by in given:
        values = given[group_by]
    groups = None if values is None else [_group(value) for value in content(values)]
    digits, answers = batch.digits[: math.prod(_box(batch))], list(models.items())
    return parsed(_native.score_in_memory(batch.native, answers, digits, group_by, groups))


def score_rows(
    puzzles: Puzzles,
    predictions: Any,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: "Unpack[Variant]",
) -> dict[str, NDArray[Any]]:
    """Marks each prediction by itself, as a reward in training needs. It returns three arrays.

    `predicted` is the grid that was taken as the answer: a string or None if the puzzles are
    strings, and otherwise cells, which are all zeros where there is no answer. `correct` says
    whether it solves the puzzle, and `cell_accuracy` is the share of the blanks that it has right.
    With k samples for each of N puzzles, the arrays start with the axes (N, k).
    """
    batch = under(Batch(puzzles, box, threads), variant)
    if hasattr(puzzles, "iloc"):
        check_aligned(puzzles, predictions)
    answers, rows = _answers(predictions, batch), batch.rows
    axes: tuple[int, ...] = (len(rows),)
    if isinstance(answers, list) and list in map(type, answers):
        lists = [one if isinstance(one, list) else [one] for one in answers]
        each = len(lists[0])
        if len(lists) != len(rows) or any(len(samples) != each for samples in lists):
            raise ValueError("give as many samples for each puzzle, or else repeat the puzzles")
        answers = [sample for samples in lists for sample in samples]
        axes = (each,) if batch.is_single else (len(rows), each)
        batch.repeat(each)
    cells, correct, shares = _native.score_rows(batch.native, answers, batch.digits)
    predicted: NDArray[Any] = cells
    if isinstance(rows, list):
        lines = [line if line.strip(".") else None for line in spell(cells, batch.digits)]
        predicted = np.array(lines, dtype=object)
    return {
        "predicted": predicted.reshape(axes + batch.axes),
        "correct": correct.reshape(axes),
        "cell_accuracy": shares.reshape(axes),
    }


def _group(value: object) -> str:
    return "" if is_null(value) else as_utf8(str(value))


def _is_path(text: str) -> bool:
    return os.path.exists(text) or not is_grid(text)


def _box(batch: Batch) -> Box:
    """The box of the puzzles. Strings have to be read to tell it."""
    if batch.box is None:
        batch.box = BOXES[math.isqrt(_native.cells((batch.rows[:1], None, 1, NO_RULES)).shape[1])]
    return batch.box


def _answers(predictions: Any, batch: Batch) -> Cells | list[Answer | list[Answer]]:
    if batch.is_single:
        return [_answer(predictions, batch)]
    if isinstance(predictions, str) and is_path(predictions):
        raise not_a_grid(predictions)
    if predictions is None or isinstance(predictions, str):
        raise ValueError("give a prediction for each puzzle")
    # A frame's columns could be samples, but one of them may as well hold the true solutions.
    if is_pandas(predictions, "DataFrame") and any(t.kind not in "iu" for t in predictions.dtypes):
        raise ValueError("a prediction is text or integers; pass one column of this frame")
    items = content(predictions)
    if isinstance(items, np.ndarray) and not _has_samples(items.shape[1:], _box(batch)):
        return _cells(Batch(items, _box(batch)).rows, _box(batch))
    return [_answer(one, batch) for one in items]


def _has_samples(axes: tuple[int, ...], box: Box) -> bool:
    side = math.prod(box)
    return axes[1:] in ((side, side), (side * side,))


def _answer(one: Any, batch: Batch) -> Answer | list[Answer]:
    """Text stays text, numbers become one byte for each cell, and samples become a flat list."""
    if isinstance(one, str):
        return as_utf8(one)
    if isinstance(one, bytes):
        return one.decode(errors="replace")
    if type(one) is np.ndarray and one.dtype.kind in "iu":
        return _numbers(one, _box(batch))
    if is_null(one):
        return None
    if isinstance(one, Mapping):
        return _as_json(one)
    items, box = content(one), _box(batch)
    if isinstance(items, list) and _is_one_reply(items, math.prod(box)):
        return _as_json(items)
    if isinstance(items, list) and not _is_numbers(items):
        samples = [_answer(item, batch) for item in items]
        flat = [each for own in samples for each in (own if isinstance(own, list) else [own])]
        return flat or [None]
    cells = np.asarray(items)
    if cells.dtype.kind not in "iu":
        raise ValueError(f"a prediction is text or integers, and one is {one!r:.40}")
    return _numbers(cells, box)


def _is_one_reply(items: list[Any], side: int) -> bool:
    """Whether a list is chat messages or the rows of a grid, and so no list of samples."""
    is_rows = len(items) == side and all(
        isinstance(item, str) and sum(map(str.isalnum, item)) == side and not item.isalpha()
        for item in items
    )
    return is_rows or (bool(items) and all(isinstance(item, Mapping) for item in items))


def _as_json(value: object) -> str:
    return json.dumps(value, default=lambda other: np.asarray(other, dtype=str).tolist())


def _numbers(cells: NDArray[Any], box: Box) -> Answer | list[Answer]:
    if _has_samples(cells.shape, box):
        return [_cells(sample, box).tobytes() for sample in cells]
    return _cells(cells, box).tobytes() if cells.size == math.prod(box) ** 2 else None


def _is_numbers(items: list[Any]) -> bool:
    """Whether a list, however nested, holds nothing but numbers."""
    return bool(items) and all(
        not (isinstance(item, str | bytes) or is_null(item))
        and (not isinstance(item, Iterable) or _is_numbers(list(item)))
        for item in items
    )


def _cells(array: Any, box: Box) -> Cells:
    """A number that is no digit is a wrong cell, and no error."""
    cells: Cells = array.astype(np.uint8, order="C")
    cells[(array < 0) | (array > math.prod(box))] = 0
    return cells
