"""The functions of puzzles in memory."""

from __future__ import annotations

import json
import math
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from ninebench import _native
from ninebench._batch import Batch, Box, Cells, Puzzles, check_aligned, check_box, check_range
from ninebench._variant import Rules, Variant, rule_names, under

if TYPE_CHECKING:
    from typing_extensions import Unpack

Status: TypeAlias = Literal["unique", "multiple", "unsolvable", "conflict", "undecided"]
Lines: TypeAlias = list[str] | tuple[str, ...]
Digit = TypeVar("Digit", bound=np.integer[Any])


@overload
def solve(
    puzzles: str, *, box: Box | None = None, threads: int | None = None, **variant: Unpack[Variant]
) -> str | None: ...
@overload
def solve(
    puzzles: Lines,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> list[str | None]: ...
@overload
def solve(
    puzzles: NDArray[Digit],
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> NDArray[Digit]: ...
@overload
def solve(
    puzzles: Puzzles,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> Any: ...
def solve(
    puzzles: Puzzles,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> Any:
    """A solution for each puzzle, checked against the rules and the givens.

    A row with none is all zeros, or None among strings; `status` says why. A puzzle with several
    may get any of them. `box` is the rows and columns of a box, where it is not the usual one.

    For a variant, `rules` names rules such as "diagonal". A jigsaw has `regions`, and a Killer has
    `cages` and `sums`: one string for all puzzles, or an item for each. A string of 729 characters
    is read as pencilmarks. `status`, `count_solutions`, `score` and `score_rows` take the same.
    """
    batch = under(Batch(puzzles, box, threads), variant)
    return batch.grids(_native.solve(batch.native), are_solutions=True)


@overload
def count_solutions(
    puzzles: str,
    limit: int = 2,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> int: ...
@overload
def count_solutions(
    puzzles: Lines,
    limit: int = 2,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> list[int]: ...
@overload
def count_solutions(
    puzzles: Puzzles,
    limit: int = 2,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> Any: ...
def count_solutions(
    puzzles: Puzzles,
    limit: int = 2,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> Any:
    """Each puzzle's solutions, counted up to `limit`. A -1 marks a search that gave up."""
    check_range("limit", limit, 1, bits=32)
    batch = under(Batch(puzzles, box, threads), variant)
    return batch.values(_native.count_solutions(batch.native, limit))


@overload
def status(
    puzzles: str, *, box: Box | None = None, threads: int | None = None, **variant: Unpack[Variant]
) -> Status: ...
@overload
def status(
    puzzles: Lines,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> list[Status]: ...
@overload
def status(
    puzzles: Puzzles,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> Any: ...
def status(
    puzzles: Puzzles,
    *,
    box: Box | None = None,
    threads: int | None = None,
    **variant: Unpack[Variant],
) -> Any:
    """For each puzzle: "unique", "multiple", "unsolvable", "conflict", or rarely "undecided"."""
    batch = under(Batch(puzzles, box, threads), variant)
    return batch.values(_native.status(batch.native))


@overload
def grade(puzzles: str, *, box: Box | None = None, threads: int | None = None) -> str | None: ...
@overload
def grade(
    puzzles: Lines, *, box: Box | None = None, threads: int | None = None
) -> list[str | None]: ...
@overload
def grade(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Any: ...
def grade(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Any:
    """The hardest kind of technique that each puzzle needs, or None if it is not unique.

    The grades are "naked-singles", "hidden-singles", "locked", "subsets", "fish", "wings", "trial"
    and "beyond".
    """
    batch = Batch(puzzles, box, threads)
    return batch.values(_native.grade(batch.native))


@overload
def rating(puzzles: str, *, box: Box | None = None, threads: int | None = None) -> float | None: ...
@overload
def rating(
    puzzles: Lines, *, box: Box | None = None, threads: int | None = None
) -> list[float | None]: ...
@overload
def rating(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Any: ...
def rating(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Any:
    """Sudoku Explainer's rating of each puzzle, from 1.0 to 4.4.

    A harder puzzle gets None, or NaN in an array, and so does one that is not unique.
    """
    batch = Batch(puzzles, box, threads)
    ratings = _native.rating(batch.native)
    is_array = hasattr(puzzles, "__array__") and not batch.is_single
    return batch.values(np.array(ratings, dtype=float) if is_array else ratings)


def explain(
    puzzles: Puzzles, *, next: bool = False, box: Box | None = None, threads: int | None = None
) -> Any:
    """For each puzzle, a dict of its "status", its "rating" and the "steps" that solve it.

    A step has "technique", "text", "cells", "placements" and "eliminations", as in `ninebench
    explain --json`. With `next`, the steps end at the first placement, as a hint. A puzzle that is
    not unique has none.
    """
    batch = Batch(puzzles, box, threads)
    return batch.values([json.loads(text) for text in _native.explain(batch.native, bool(next))])


@overload
def canonical(puzzles: str, *, box: Box | None = None, threads: int | None = None) -> str: ...
@overload
def canonical(
    puzzles: Lines, *, box: Box | None = None, threads: int | None = None
) -> list[str]: ...
@overload
def canonical(
    puzzles: NDArray[Digit], *, box: Box | None = None, threads: int | None = None
) -> NDArray[Digit]: ...
@overload
def canonical(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Any: ...
def canonical(puzzles: Puzzles, *, box: Box | None = None, threads: int | None = None) -> Any:
    """For each grid, the one that it shares with all its isomorphs, at 4x4, 6x6 and 9x9."""
    batch = Batch(puzzles, box, threads)
    return batch.grids(_native.canonical(batch.native))


def isomorphs(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    count: int = 1,
    seed: int = 0,
    box: Box | None = None,
    threads: int | None = None,
) -> Any:
    """`count` seeded isomorphs of each puzzle in turn, as `ninebench generate --from` makes them.

    With `solutions`, it returns a pair, in which each solution is transformed with its puzzle.
    """
    check_range("count", count, 1, bits=32)
    check_range("seed", seed, 0)
    if solutions is None:
        batch = Batch(puzzles, box, threads)
        return batch.grids(_native.isomorphs(batch.native, count, seed), count)
    check_aligned(puzzles, solutions)
    batches = [Batch(grids, box, threads) for grids in (puzzles, solutions)]
    made = [_native.isomorphs(batch.native, count, seed) for batch in batches]
    if made[0].shape != made[-1].shape:
        raise ValueError("the puzzles and the solutions differ in their number or their size")
    return tuple(batch.grids(cells, count) for batch, cells in zip(batches, made, strict=True))


def generate(
    count: int = 1,
    *,
    seed: int = 0,
    size: int | None = None,
    box: Box | None = None,
    clues: int | range | None = None,
    grade: str | None = None,
    level: str | None = None,
    symmetry: str = "none",
    rules: Rules = None,
    hard: bool = False,
    distinct: bool = False,
    allow_multiple: bool = False,
    threads: int | None = None,
) -> tuple[Cells, Cells]:
    """Seeded puzzles and their solutions, as two uint8 arrays with a row for each puzzle.

    The arguments are the flags of `ninebench generate`, and give the same puzzles. So
    `clues=range(25, 71)` is `--clues 25-70`, and makes `count` puzzles for each number.
    """
    most = None
    if isinstance(clues, range):
        if clues.step != 1 or not clues:
            raise ValueError(f"clues is {clues}, which is empty or has a step")
        most, clues = clues[-1], clues[0]
    check_box(box)
    if threads is not None:
        check_range("threads", threads, 1, bits=10)
    if size is None:
        size = math.prod(box) if box else 9
    for name, value in {"count": count, "seed": seed, "size": size, "clues": clues or 0}.items():
        check_range(name, value, 0)
    if box and math.prod(box) != size:
        raise ValueError(f"box makes a grid of side {math.prod(box)}, but size is {size}")
    wanted = {"count": count, "seed": seed, "size": size, "boxes": box, "clues": clues}
    kind = {"grade": grade, "symmetry": str(symmetry), "hard": hard, "distinct": distinct}
    sweep = {"most_clues": most, "allow_multiple": allow_multiple}
    others = {"level": level, "rules": rule_names(rules), "threads": threads}
    return _native.generate({**wanted, **kind, **sweep, **others})


def warm_up() -> None:
    """Sets up all that a first call would. A fork in the middle of that would hang its child."""
    for side in (4, 6, 9):
        empty = np.zeros((1, side * side), dtype=np.uint8)
        canonical(solve(empty))
    count_solutions(empty, 3, threads=1)
