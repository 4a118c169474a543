"""The jobs on files. Each returns what its command prints under `--json`."""

import io
import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict, cast

import numpy as np

from ninebench import _native
from ninebench._batch import Array, Batch, Box, Cells, check_box, check_range, is_grid
from ninebench._variant import Rules, rule_names

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]
Result: TypeAlias = dict[str, Any]
#: A budget of calls. None is the command's default, and "none" lifts it.
Calls: TypeAlias = int | Literal["none"] | None


class Reading(TypedDict, total=False):
    """How to read the files, as by the flags of the same names."""

    limit: int
    sample: int
    seed: int
    shard: str
    layout: Literal["table", "grid", "json", "killer"]
    delimiter: str
    puzzle_column: str | int
    solution_column: str | int
    solutions: Path | Array
    combine: str
    box: Box
    alphabet: str
    rules: Rules
    regions_column: str | int
    cages_column: str | int
    sums_column: str | int
    threads: int


def source(paths: Paths, reading: Reading) -> dict[str, object]:
    options: dict[str, Any] = {**dict.fromkeys(Reading.__annotations__), **reading}
    for name in reading.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    for name, least, bits in [
        ("limit", 1, 64),
        ("sample", 1, 64),
        ("seed", 0, 64),
        ("threads", 1, 10),
    ]:
        if options[name] is not None:
            check_range(name, options[name], least, bits)
    check_box(options["box"])
    for name, value in options.items():
        if name.endswith("_column") and value is not None:
            options[name] = str(value)
    options["rules"] = rule_names(options["rules"])
    return {**options, "source": _listed(paths), "content": None}


def _is_array(given: object) -> bool:
    """Strings and paths may come in an array too, and those name files."""
    return hasattr(given, "__array__") and np.asarray(given).dtype.kind in "iuf"


def _packed(box: Box | None, **arrays: Any) -> bytes:
    """Grids as the content of an .npz file. A number that is no digit raises ValueError."""
    grids: dict[str, Any] = {
        name: _native.cells(Batch(one, box).native) for name, one in arrays.items()
    }
    if len({cells.shape for cells in grids.values()}) > 1:
        raise ValueError("the puzzles and the solutions differ in their number or their size")
    if len(grids["puzzles"]) == 0:
        raise ValueError("the array has no puzzle")
    np.savez(content := io.BytesIO(), **grids)
    return content.getvalue()


def _files_or_arrays(given: Paths | Array, reading: Reading) -> dict[str, object]:
    if not _is_array(given):
        return source(cast(Paths, given), reading)
    options, arrays = source("", reading), {"puzzles": given}
    if _is_array(reading.get("solutions")):
        arrays["solutions"] = cast(Array, reading["solutions"])
        options["solutions"] = None
    return options | {"source": None, "content": _packed(reading.get("box"), **arrays)}


def _listed(paths: Paths) -> list[Path]:
    is_one = isinstance(paths, str) or not isinstance(paths, Iterable)
    listed: list[Any] = [paths] if is_one else list(cast(Iterable[Path], paths))
    if not (listed and all(isinstance(one, str | os.PathLike) for one in listed)):
        raise ValueError(f"give a path or several, and not {paths!r:.40}")
    if isinstance(listed[0], str) and is_grid(listed[0]) and not os.path.exists(listed[0]):
        advice = "for puzzles in memory, use a function such as ninebench.status"
        raise ValueError(f"{listed[0]!r:.40} is a puzzle, and not a path; {advice}")
    return listed


def budget(max_calls: Calls, timeout: float | None) -> dict[str, object]:
    if max_calls == "none":
        max_calls = 2**64 - 1
    if max_calls is not None:
        check_range("max_calls", max_calls, 1)
    if timeout is not None and not (isinstance(timeout, int | float) and 0 < timeout < 2**32):
        raise ValueError(f"timeout is {timeout!r}, not a positive number of seconds")
    return {"max_calls": max_calls, "timeout": timeout}


def parsed(text: str) -> Result:
    result: Result = json.loads(text)
    return result


def read(paths: Paths, **reading: "Unpack[Reading]") -> tuple[Cells, Cells | None]:
    """The puzzles of some files and the solutions that they supply, as two uint8 arrays.

    The second is None if no row has a solution, and has zeros for a row without one. Nothing is
    solved or checked, but a row that cannot be read raises ValueError with its file and line.
    """
    return _native.read(source(paths, reading))


def validate(
    paths: Paths | Array,
    *,
    findings: Path | None = None,
    clean: Path | None = None,
    group_by: str | None = None,
    max_calls: Calls = None,
    timeout: float | None = None,
    **reading: "Unpack[Reading]",
) -> Result:
    """Gives every row a status, and checks the solutions that it supplies.

    A defective row is a finding, and no exception. All is good if `result["findings"]` is empty.
    In place of paths it takes an array of puzzles, and then an array as `solutions`. The "line" of
    a finding is then its row, counted from 1.
    `max_calls` and `timeout`, in seconds, are one puzzle's budget.

    The keywords for reading are the flags limit, sample, seed, shard, layout, delimiter,
    puzzle_column, solution_column, solutions, combine, box, alphabet, rules, regions_column,
    cages_column, sums_column and threads. `dedupe` and `bench` take them too.
    """
    files, limits = _files_or_arrays(paths, reading), budget(max_calls, timeout)
    if _is_array(paths) and _is_array(reading.get("solutions")):
        # Left to detection, an array of bad solutions would be passed over as some other column.
        files |= {"puzzle_column": "puzzles", "solution_column": "solutions"}
    return parsed(_native.validate(files, limits, findings, clean, group_by))


def dedupe(
    paths: Paths | Array,
    *,
    against: Paths | Array | None = None,
    against_column: str | int | None = None,
    clean: Path | None = None,
    pairs: Path | None = None,
    drop_shared_solutions: bool = False,
    **reading: "Unpack[Reading]",
) -> Result:
    """Finds repeats and isomorphs, and rows that leak in from `against`, which is read whole.

    Either may be an array of puzzles in place of paths.
    """
    own = _files_or_arrays(paths, reading)
    others: list[Path] | bytes = []
    if _is_array(against):
        others = _packed(reading.get("box"), puzzles=against)
    elif against is not None:
        others = _listed(cast(Paths, against))
    column = None if against_column is None else str(against_column)
    return parsed(_native.dedupe(own, others, column, clean, pairs, drop_shared_solutions))
