"""The jobs on files. Each returns what its command prints under `--json`."""

import json
import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, TypedDict

from ninebench import _native
from ninebench._batch import Box, check_range

if TYPE_CHECKING:
    from typing_extensions import Unpack

Path: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = Path | Iterable[Path]
Result: TypeAlias = dict[str, Any]


class Reading(TypedDict, total=False):
    """How to read the files, as by the flags of the same names."""

    limit: int
    sample: int
    seed: int
    puzzle_column: str
    solution_column: str
    solutions: Path
    combine: str
    box: Box
    alphabet: str
    threads: int


def source(paths: Paths | bytes | None, reading: Reading) -> dict[str, object]:
    for name in reading.keys() - Reading.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    check_range("limit", reading.get("limit"), 1)
    check_range("sample", reading.get("sample"), 1)
    check_range("seed", reading.get("seed"), 0)
    check_range("threads", reading.get("threads"), 1, bits=10)
    if not (paths is None or isinstance(paths, bytes)):
        paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
        if not paths:
            raise ValueError("there is no file to read")
    return {**dict.fromkeys(Reading.__annotations__), **reading, "source": paths}


def parsed(text: str) -> Result:
    result: Result = json.loads(text)
    return result


def validate(
    paths: Paths,
    *,
    findings: Path | None = None,
    clean: Path | None = None,
    group_by: str | None = None,
    **reading: "Unpack[Reading]",
) -> Result:
    """Gives every row a status, and checks the solutions that it supplies.

    A defective row is a finding, and no exception. All is good if `result["findings"]` is empty.
    """
    return parsed(_native.validate(source(paths, reading), findings, clean, group_by))


def dedupe(
    paths: Paths,
    *,
    against: Paths | None = None,
    clean: Path | None = None,
    pairs: Path | None = None,
    drop_shared_solutions: bool = False,
    **reading: "Unpack[Reading]",
) -> Result:
    """Finds repeats and isomorphs, and rows that leak in from `against`, which is read whole."""
    own, other = source(paths, reading), None
    if against is not None:
        other = source(against, reading) | dict.fromkeys(["limit", "sample", "solutions"])
    return parsed(_native.dedupe(own, other, clean, pairs, drop_shared_solutions))


def bench(
    paths: Paths | None = None,
    *,
    solvers: Sequence[str] = ("naive", "bitmask", "mrv", "propagate"),
    baseline: str | None = None,
    mode: Literal["first", "unique"] = "first",
    max_calls: int | None = None,
    timeout: float | None = None,
    throughput: bool = False,
    repeats: int = 1,
    group_by: str | None = None,
    label: str | None = None,
    out: Path | None = None,
    force: bool = False,
    **reading: "Unpack[Reading]",
) -> Result:
    """Races built-in solvers on those files, or on the bundled datasets, and returns the record.

    `timeout` is in seconds. With `out`, the run and its report are saved in that folder.
    """
    check_range("max_calls", max_calls, 1)
    check_range("repeats", repeats, 1, bits=32)
    if out is not None and not force and os.path.exists(os.path.join(out, "run.json")):
        raise FileExistsError(f"{out} already holds a run; pass force=True to replace it")
    names = solvers.split(",") if isinstance(solvers, str) else list(solvers)
    who = {"solvers": names, "baseline": baseline, "label": label, "out": out, "group_by": group_by}
    how = {"mode": mode, "max_calls": max_calls, "timeout": timeout, "throughput": throughput}
    return parsed(_native.bench(source(paths, reading), {**who, **how, "repeats": repeats}))
