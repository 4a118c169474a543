"""A plain Python function as a solver in a race."""

import ctypes
import functools
import math
import operator
import threading
import traceback
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

Board: TypeAlias = list[list[int]]
Function: TypeAlias = Callable[[Board], Any]

#: What `read` gives for the claim that there is no solution.
NO_SOLUTION = b""


class OutOfTime(BaseException):
    """Stops a function at the time limit. `except Exception` does not catch it."""


class Contestant:
    """What the native code needs to race a function, on the thread that makes this.

    For each puzzle it calls `board`, then `function` under the clock, and then `read` or `blame`.
    From another thread, `interrupt` raises `OutOfTime` in the function, and `calm` withdraws that
    if it came too late. Neither runs any bytecode, so no thread can come between.
    """

    def __init__(self, function: Function) -> None:
        named = function.func if isinstance(function, functools.partial) else function
        self.name: str = getattr(
            function, "__name__", getattr(named, "__name__", type(named).__name__)
        )
        self.function = function
        #: What went wrong first, if anything did.
        self.fault: str | None = None
        thread = ctypes.c_ulong(threading.get_ident())
        raise_in = functools.partial(ctypes.pythonapi.PyThreadState_SetAsyncExc, thread)
        self.interrupt = functools.partial(raise_in, ctypes.py_object(OutOfTime))
        self.calm = functools.partial(raise_in, None)

    def board(self, cells: bytes) -> Board:
        side = math.isqrt(len(cells))
        return [list(cells[start : start + side]) for start in range(0, len(cells), side)]

    def read(self, board: Board, returned: Any) -> tuple[bytes | None, int | None]:
        """The solution's cells, or None if the answer makes no sense, and any count of calls."""
        calls = None
        try:
            if isinstance(returned, tuple) and len(returned) == 2:
                returned, calls = returned[0], _count(returned[1])
            return _solution(board, returned), calls
        except (TypeError, ValueError) as error:
            self.fault = self.fault or f"{self.name} gave an answer that cannot be read: {error}"
            return None, None

    def blame(self, error: BaseException) -> bool:
        """Returns whether an exception is the time limit's, and not a crash."""
        if isinstance(error, KeyboardInterrupt):
            raise error
        if not isinstance(error, OutOfTime) and self.fault is None:
            where = "".join(traceback.format_exception(type(error), error, error.__traceback__, -3))
            self.fault = f"{self.name} raised an exception, which counts as a crash:\n{where}"
        return isinstance(error, OutOfTime)


def _count(calls: Any) -> int:
    if isinstance(calls, bool) or not 0 <= operator.index(calls) < 2**63:
        raise ValueError(f"{calls!r:.40} is no count of calls")
    return operator.index(calls)


def _solution(board: Board, returned: Any) -> bytes:
    if isinstance(returned, int | np.bool_) and not returned:
        return NO_SOLUTION
    is_in_place = returned is None or isinstance(returned, int | np.bool_)
    grid = np.asarray(board if is_in_place else returned)
    side = len(board)
    is_whole = grid.dtype.kind in "iu" and grid.shape in ((side, side), (side * side,))
    if not (is_whole and 0 <= grid.min() and grid.max() <= side):
        shown = board if is_in_place else returned
        raise ValueError(f"{shown!r:.60} is not {side} rows of {side} digits")
    return NO_SOLUTION if returned is None and not grid.all() else grid.astype(np.uint8).tobytes()
