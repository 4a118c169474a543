"""Puzzles in any of the forms that are taken, and results put back into that form."""

import math
import sys
from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Puzzles: TypeAlias = ArrayLike | Iterable[str]
Box: TypeAlias = tuple[int, int]
Cells: TypeAlias = NDArray[np.uint8]

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
DIGITS = "123456789ABCDEFGHIJKLMNOP"


def check_range(name: str, value: int | None, least: int, bits: int = 64) -> None:
    if value is not None and not least <= value < 2**bits:
        raise ValueError(f"{name} is {value}, and must be from {least} to 2**{bits} - 1")


def spell(cells: Cells, blank: str = ".") -> list[str]:
    symbols = np.frombuffer((blank + DIGITS).encode(), dtype=np.uint8)
    text, size = symbols[cells].tobytes().decode(), cells.shape[1]
    return [text[start : start + size] for start in range(0, len(text), size)]


def is_series(value: object) -> bool:
    return "pandas" in sys.modules and isinstance(value, sys.modules["pandas"].Series)


class Batch:
    """Either strings, or integers with a row for each puzzle."""

    def __init__(self, given: Any, box: Box | None) -> None:
        self.given = given
        self.is_single = isinstance(given, str)
        self.box = box
        #: The shape of one puzzle, if it is numbers.
        self.axes: tuple[int, ...] = ()
        self.rows: NDArray[np.integer[Any]] | list[str]
        if hasattr(given, "__array__") and np.asarray(given).dtype.kind not in "OSTU":
            self.rows = self._numbers(np.asarray(given))
            return
        if isinstance(given, bytes) or not isinstance(given, Iterable):
            raise ValueError(f"puzzles are strings or arrays, and not {type(given).__name__}")
        items = [given] if self.is_single else list(given)
        if not items or any(isinstance(item, str | bytes) for item in items):
            self.rows = [_text(row, item) for row, item in enumerate(items)]
        else:
            self.rows = self._numbers(_stacked(items))

    def _numbers(self, array: NDArray[Any]) -> NDArray[np.integer[Any]]:
        if array.dtype.kind not in "iu":
            raise ValueError(f"cells are integers, and these are {array.dtype}; use .astype(int)")
        sides = [math.prod(self.box)] if self.box else list(BOXES)
        # Sixteen rows of sixteen are 4x4 puzzles if they have no larger digit.
        if array.shape == (16, 16) and not self.box and array.max() <= 4:
            sides = [4]
        for axes in (array.shape, array.shape[1:]):
            for side in (side for side in sides if axes in ((side, side), (side * side,))):
                self.is_single, self.axes = axes == array.shape, axes
                self.box = self.box or BOXES[side]
                rows = array.reshape(-1, side * side)
                return np.require(rows, rows.dtype.newbyteorder("="), ["ALIGNED", "ENSUREARRAY"])
        side = sides[0] if self.box else 9
        raise ValueError(
            f"the shape is {array.shape}, and not (N, {side**2}) or (N, {side}, {side})"
        )

    @property
    def native(self) -> tuple[NDArray[np.integer[Any]] | list[str], Box | None]:
        return self.rows, self.box

    def values(self, values: list[Any] | NDArray[Any], copies: int = 1) -> Any:
        """A value for each puzzle, or so many, in the container that the puzzles came in."""
        is_single = self.is_single and copies == 1
        if is_series(self.given) and not self.is_single:
            return type(self.given)(values, index=self.given.index.repeat(copies))
        if hasattr(self.given, "__array__") and not is_single:
            return values if isinstance(values, np.ndarray) else np.array(values, dtype=object)
        listed = values.tolist() if isinstance(values, np.ndarray) else values
        return listed[0] if is_single else listed

    def grids(self, cells: Cells, copies: int = 1, *, are_solutions: bool = False) -> Any:
        """Those grids, written as the puzzles were. No string stands for a lacking solution."""
        if isinstance(self.rows, list):
            first = "".join(self.rows[:1])
            lines = spell(cells, "0" if "0" in first and "." not in first else ".")
            kept = [None if are_solutions and line[0] in ".0" else line for line in lines]
            return self.values(kept, copies)
        array = cells.astype(self.rows.dtype, copy=False).reshape(-1, *self.axes)
        if is_series(self.given) and not self.is_single:
            return self.values(list(array), copies)
        array = array[0] if self.is_single and copies == 1 else array
        return array if hasattr(self.given, "__array__") else array.tolist()


def _text(row: int, item: object) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if not isinstance(item, str):
        raise ValueError(f"row {row}: {item!r:.40} is no string")
    return item


def _stacked(items: list[Any]) -> NDArray[Any]:
    for row, item in enumerate(items):
        if isinstance(item, int) and abs(item) > 2**40:
            raise ValueError(f"row {row} was read as one number; read the file with dtype=str")
        if np.shape(item) != np.shape(items[0]):
            raise ValueError(f"row {row}: its shape is {np.shape(item)}, unlike that of row 0")
    return np.array(items)
