"""Puzzles in any of the forms that are taken, and results put back into that form."""

import math
import operator
import os
import re
import sys
from collections.abc import Iterable
from typing import Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ninebench import _native


class Array(Protocol):
    def __array__(self) -> NDArray[Any]: ...


Puzzles: TypeAlias = Array | Iterable[Any]
Box: TypeAlias = tuple[int, int]
Cells: TypeAlias = NDArray[np.uint8]
Rows: TypeAlias = NDArray[np.integer[Any]] | list[str]

BOXES = {4: (2, 2), 6: (2, 3), 8: (2, 4), 9: (3, 3), 12: (3, 4), 16: (4, 4), 25: (5, 5)}
DIGITS = "123456789ABCDEFGHIJKLMNOP"
FROM_ZERO = "0" + DIGITS[:-1]
#: The characters of a 9x9 puzzle that is written as pencilmarks.
PENCILMARKS = 729
TEXT = (str, bytes)
TO_STANDARD = str.maketrans(FROM_ZERO, DIGITS)


def check_range(name: str, value: int, least: int, bits: int = 64) -> None:
    if not (hasattr(value, "__index__") and least <= operator.index(value) < 2**bits):
        raise ValueError(f"{name} is {value!r}, not a whole number from {least} to 2**{bits} - 1")


def _is_side_of_box(side: Any) -> bool:
    return hasattr(side, "__index__") and 2 <= side <= 12


def check_box(box: Box | None) -> None:
    is_pair = isinstance(box, tuple | list) and len(box) == 2
    if box is not None and not (is_pair and all(map(_is_side_of_box, box))):
        raise ValueError(f"box is {box!r}, not its rows and columns, as in (2, 3)")


def check_aligned(*columns: Any) -> None:
    labelled = [one for one in columns if is_pandas(one, "Series") or is_pandas(one, "DataFrame")]
    if not all(one.index.equals(labelled[0].index) for one in labelled):
        raise ValueError("the columns differ in their index; align them, or pass .to_numpy()")


def spell(cells: Cells, digits: str, blank: str = ".") -> list[str]:
    symbols = (blank + digits).encode().ljust(256)
    text, size = cells.tobytes().translate(symbols).decode(), cells.shape[1]
    return [text[start : start + size] for start in range(0, len(text), size)]


def is_pandas(value: object, kind: str) -> bool:
    return "pandas" in sys.modules and isinstance(value, getattr(sys.modules["pandas"], kind))


def is_null(value: object) -> bool:
    is_nan = isinstance(value, float) and math.isnan(value)
    return value is None or is_nan or type(value).__name__ == "NAType"


def is_grid(text: str) -> bool:
    """Whether a string is written as puzzles are, and so is no path."""
    return len(text) >= 16 and re.fullmatch(r"[\d.A-Pa-px_*?,|+\s-]*", text) is not None


def not_a_grid(path: "str | os.PathLike[str]") -> ValueError:
    advice = "pass the file's grids as strings or an array, or give the path to ninebench.validate"
    return ValueError(f"{os.fspath(path)!r} is a path, and not a grid; {advice}")


def is_path(text: str) -> bool:
    """Whether a string that was given for a grid names a file, or ends as the name of one does."""
    ending = re.search(r"\w\.(csv|txt|jsonl?|np[yz]|parquet|gz|zst|zip)$", text[-12:])
    return " " not in text and (ending is not None or (not is_grid(text) and os.path.exists(text)))


def content(given: Any) -> NDArray[Any] | list[Any]:
    """An array of numbers, or else the items, as Python has them. A mask makes blanks."""
    if hasattr(given, "__array__"):
        is_masked = "numpy.ma" in sys.modules and np.ma.isMaskedArray(given)
        array = np.asarray(np.ma.filled(given, 0) if is_masked else given)
        if array.dtype.kind in "iu":
            return array
        return list(np.atleast_1d(array).tolist())
    if isinstance(given, str):
        return [given]
    if isinstance(given, os.PathLike):
        raise not_a_grid(given)
    if isinstance(given, bytes) or not isinstance(given, Iterable):
        raise ValueError(f"grids are strings or arrays, and not {type(given).__name__}")
    return list(given)


class Batch:
    """Either strings, or integers with a row for each puzzle."""

    def __init__(self, given: Any, box: Box | None, threads: int | None = None) -> None:
        if box is not None:
            check_box(box)
        if threads is not None:
            check_range("threads", threads, 1, bits=10)
        self.given, self.box, self.threads = given, box, threads
        self.is_single = isinstance(given, str) or getattr(given, "ndim", None) == 0
        #: The shape of one puzzle, if it is numbers.
        self.axes: tuple[int, ...] = ()
        self.digits = DIGITS
        self.rows: Rows
        #: Further rules, as the native code takes them, if the function is for variants too.
        self.variant: dict[str, Any] | None = None
        items = [given] if isinstance(given, str) else content(given)
        if isinstance(items, np.ndarray):
            self.rows = self._numbers(items)
        elif any(isinstance(item, TEXT) for item in items) or all(map(is_null, items)):
            self.rows = [_text(row, item) for row, item in enumerate(items)]
            first = self.rows[0] if self.rows else ""
            if first.strip("0123456789.") and is_path(first):
                raise not_a_grid(first)
            if (
                len(first) > 81
                and len(first) != PENCILMARKS
                and _native.counts_from_zero(self.rows)
            ):
                self.digits = FROM_ZERO
                self.rows = [line.upper().translate(TO_STANDARD) for line in self.rows]
        else:
            self.rows = self._numbers(_stacked(items))

    def _numbers(self, array: NDArray[Any]) -> NDArray[np.integer[Any]]:
        sides = [math.prod(self.box)] if self.box else BOXES
        # Sixteen rows of sixteen are 4x4 puzzles if they have no larger digit.
        if array.shape == (16, 16) and not self.box and array.max() <= 4:
            sides = [4]
        for axes in (array.shape, array.shape[1:]):
            side = math.isqrt(math.prod(axes))
            if side in sides and axes in ((side, side), (side * side,)):
                self.is_single, self.axes = axes == array.shape, axes
                self.box = self.box or BOXES[side]
                rows = array.reshape(-1, side * side)
                if rows.dtype.isnative and rows.flags.aligned:
                    return rows
                return rows.astype(rows.dtype.newbyteorder("="))
        side = math.prod(self.box) if self.box else 9
        wanted = f"(N, {side**2}) or (N, {side}, {side})"
        raise ValueError(f"the shape is {array.shape}, not {wanted}; an unusual size needs box=")

    @property
    def native(self) -> tuple[Rows, Box | None, int | None, dict[str, Any] | None]:
        return self.rows, self.box, self.threads, self.variant

    def repeat(self, times: int) -> None:
        """Puts so many copies of each puzzle, with its own rules, in its place."""

        def repeated(items: Any) -> Any:
            if isinstance(items, list):
                return [item for item in items for _ in range(times)]
            return items.repeat(times, axis=0) if isinstance(items, np.ndarray) else items

        self.rows = repeated(self.rows)
        self.variant = self.variant and {name: repeated(own) for name, own in self.variant.items()}

    def values(self, values: list[Any] | NDArray[Any], copies: int = 1) -> Any:
        """A value for each puzzle, or so many, in the container that the puzzles came in."""
        is_single = self.is_single and copies == 1
        if isinstance(values, list) and (is_single or not hasattr(self.given, "__array__")):
            return values[0] if is_single else values
        array = values if isinstance(values, np.ndarray) else np.fromiter(values, dtype=object)
        if is_pandas(self.given, "Series") and not self.is_single:
            index = self.given.index.repeat(copies)
            return type(self.given)(array, index=index, dtype=array.dtype)
        if hasattr(self.given, "__array__") and not is_single:
            return array
        return array.tolist()[0] if is_single else array.tolist()

    def grids(self, cells: Cells, copies: int = 1, *, are_solutions: bool = False) -> Any:
        """Those grids, written as the puzzles were. No string stands for a lacking solution."""
        if isinstance(self.rows, list):
            first = "".join(self.rows[:1])
            blank = "0" if "0" in first and "." not in first else "."
            lines = spell(cells, self.digits, blank)
            kept = [None if are_solutions and line[0] == blank else line for line in lines]
            return self.values(kept, copies)
        array = cells.astype(self.rows.dtype, copy=False).reshape(-1, *self.axes)
        if is_pandas(self.given, "Series") and not self.is_single:
            return self.values(list(array), copies)
        array = array[0] if self.is_single and copies == 1 else array
        return array if hasattr(self.given, "__array__") else array.tolist()


def _text(row: int, item: object) -> str:
    if isinstance(item, bytes):
        return item.decode(errors="replace")
    if not isinstance(item, str):
        raise ValueError(f"row {row}: {item!r:.40} is no string")
    return as_utf8(item)


def as_utf8(text: str) -> str:
    """Replaces any lone surrogate, which Rust's strings cannot hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _stacked(items: list[Any]) -> NDArray[Any]:
    for row, item in enumerate(items):
        if isinstance(item, os.PathLike):
            raise not_a_grid(item)
        if isinstance(item, int) and abs(item) > 2**40:
            raise ValueError(f"row {row} was read as one number; read the file with dtype=str")
        try:
            cells = np.asarray(item)
        except ValueError:
            raise ValueError(f"row {row}: its lists differ in length") from None
        if cells.dtype.kind not in "iu":
            advice = "give integers, as by .astype(int), or strings, as in frame[column]"
            raise ValueError(f"row {row} is {item!r:.40}; {advice}")
        if cells.shape != np.shape(items[0]):
            raise ValueError(f"row {row}: its shape is {cells.shape}, unlike that of row 0")
    array = np.array(items)
    # NumPy makes floats of signed and unsigned rows together.
    return array if array.dtype.kind in "iu" else np.array(items, dtype=np.int64)
