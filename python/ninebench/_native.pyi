from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

_Cells: TypeAlias = NDArray[np.uint8]
_Puzzles: TypeAlias = tuple[
    NDArray[np.integer[Any]] | list[str],
    tuple[int, int] | None,
    int | None,
    Mapping[str, object] | None,
]
_Answer: TypeAlias = str | bytes | None
_Answers: TypeAlias = _Cells | Sequence[_Answer | Sequence[_Answer]]
_Path: TypeAlias = str | PathLike[str]
_Options: TypeAlias = Mapping[str, object]

__all__ = [
    "VERSION",
    "bench",
    "canonical",
    "cells",
    "count_solutions",
    "counts_from_zero",
    "dedupe",
    "explain",
    "generate",
    "grade",
    "isomorphs",
    "main",
    "rating",
    "read",
    "report",
    "score",
    "score_in_memory",
    "score_rows",
    "solve",
    "status",
    "validate",
]

VERSION: str

def main(program: Sequence[str], arguments: Sequence[str]) -> int: ...
def counts_from_zero(lines: list[str]) -> bool: ...
def cells(puzzles: _Puzzles) -> _Cells: ...
def solve(puzzles: _Puzzles) -> _Cells: ...
def canonical(puzzles: _Puzzles) -> _Cells: ...
def isomorphs(puzzles: _Puzzles, count: int, seed: int) -> _Cells: ...
def count_solutions(puzzles: _Puzzles, limit: int) -> NDArray[np.int64]: ...
def status(puzzles: _Puzzles) -> list[str]: ...
def grade(puzzles: _Puzzles) -> list[str | None]: ...
def rating(puzzles: _Puzzles) -> list[float | None]: ...
def explain(puzzles: _Puzzles, next: bool) -> list[str]: ...
def read(reading: _Options) -> tuple[_Cells, _Cells | None]: ...
def generate(wanted: _Options) -> tuple[_Cells, _Cells]: ...
def validate(
    reading: _Options,
    budget: _Options,
    findings: _Path | None,
    clean: _Path | None,
    group_by: str | None,
) -> str: ...
def dedupe(
    reading: _Options,
    against: Sequence[_Path] | bytes,
    against_column: str | None,
    clean: _Path | None,
    pairs: _Path | None,
    drop_shared_solutions: bool,
) -> str: ...
def score(
    reading: _Options, columns: Sequence[str], file: _Path | None, group_by: str | None
) -> str: ...
def score_in_memory(
    puzzles: _Puzzles,
    models: Sequence[tuple[str, _Answers]],
    alphabet: str,
    group_by: str | None,
    groups: Sequence[str] | None,
) -> str: ...
def score_rows(
    puzzles: _Puzzles, answers: _Answers, digits: str
) -> tuple[_Cells, NDArray[np.bool_], NDArray[np.float64]]: ...
def bench(reading: _Options, budget: _Options, race: _Options) -> tuple[str, str]: ...
def report(record: str) -> str: ...
