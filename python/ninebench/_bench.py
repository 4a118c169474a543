"""Racing solvers, on files or on puzzles in memory."""

import html
import itertools
import json
import os
import warnings
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Literal, overload

from ninebench import _native
from ninebench._batch import BOXES, DIGITS, Batch, Puzzles, check_range, is_grid, spell
from ninebench._files import Calls, Path, Paths, Reading, budget, source
from ninebench._functions import Contestant, Function

if TYPE_CHECKING:
    from typing_extensions import Unpack

    class Racing(Reading, total=False):
        """The keywords of `bench`, for its overloads."""

        solvers: Iterable[str | Function] | Function | None
        vary: Sequence[str]
        baseline: str | None
        mode: Literal["first", "unique"]
        max_calls: Calls
        timeout: float | None
        throughput: bool
        repeats: int
        group_by: str | None
        label: str | None
        out: Path | None
        force: bool


USUAL_SOLVERS = ("naive", "bitmask", "mrv", "propagate")
#: Those of `puzzles.csv`.
COLUMNS = "dataset line solver outcome ns calls backtracks max_depth puzzle clues".split()


class Run(dict[str, Any]):
    """The record of a race, as `ninebench bench --json` prints it. A notebook shows its report."""

    def _repr_html_(self) -> str:
        # In a frame, the report's styles and the notebook's leave each other alone.
        page = html.escape(_native.report(json.dumps(self)))
        style = "width: 100%; height: 48rem; border: 0"
        return f'<iframe title="ninebench report" style="{style}" srcdoc="{page}"></iframe>'


class Rows(list[dict[str, Any]]):
    """A dict for each puzzle and solver, as `pandas.DataFrame` takes them. `run` is the record."""

    run: Run

    def _repr_html_(self) -> str:
        return self.run._repr_html_()


@overload
def bench(
    paths: Paths | Puzzles | None = None,
    *,
    per_puzzle: Literal[False] = False,
    **keywords: "Unpack[Racing]",
) -> Run: ...
@overload
def bench(
    paths: Paths | Puzzles | None = None, *, per_puzzle: Literal[True], **keywords: "Unpack[Racing]"
) -> Rows: ...
def bench(
    paths: Paths | Puzzles | None = None,
    *,
    solvers: Iterable[str | Function] | Function | None = None,
    vary: Sequence[str] = (),
    baseline: str | None = None,
    mode: Literal["first", "unique"] = "first",
    max_calls: Calls = None,
    timeout: float | None = None,
    throughput: bool = False,
    repeats: int = 1,
    group_by: str | None = None,
    label: str | None = None,
    per_puzzle: bool = False,
    out: Path | None = None,
    force: bool = False,
    **reading: "Unpack[Reading]",
) -> Run | Rows:
    """Races solvers on files, on puzzles in memory or on the bundled datasets.

    `solvers` are names, such as "naive" or "mrv+forward", and functions. The default is naive,
    bitmask, mrv and propagate. `vary` races every combination of some parts instead.

    A function gets a list of lists, with 0 for a blank. It returns the solved grid, or fills the
    grid in place and returns True or None. False means that there is no solution. To report its
    calls, it returns a pair: one of those, and the count. An exception is that puzzle's crash.

    The result is the run's record, in which "claims" has the winners, speed-ups and rates, each
    with any doubt about it. With `per_puzzle`, it is a row for each puzzle and solver instead.
    `timeout` is in seconds. With `out`, the run and its report are saved in that folder.
    """
    check_range("repeats", repeats, 1, bits=32)
    if out is not None and not force and os.path.exists(os.path.join(out, "run.json")):
        raise FileExistsError(f"{out} already holds a run; pass force=True to replace it")
    parts = vary.split(",") if isinstance(vary, str) else list(vary)
    runners = _runners((() if parts else USUAL_SOLVERS) if solvers is None else solvers)
    functions = [runner for runner in runners if isinstance(runner, Contestant)]
    if sum(function.name == "<lambda>" for function in functions) > 1:
        raise ValueError("a function is known by its name, so define each lambda with `def`")
    if functions:
        if mode == "unique" or throughput or "sliced" in runners or "all" in runners:
            raise ValueError(
                "a function is timed puzzle by puzzle, to its first solution; so leave out"
                " mode='unique', throughput and the solver sliced"
            )
        reading["threads"] = 1
    who = {"solvers": runners, "vary": parts, "baseline": baseline, "group_by": group_by}
    how = {"mode": mode, "throughput": throughput, "repeats": repeats}
    kept = {"label": label, "out": out, "per_puzzle": bool(per_puzzle)}
    origin = _source(paths, reading)
    record, values = _native.bench(origin, budget(max_calls, timeout), who | how | kept)
    rows = Rows(dict(zip(COLUMNS, row, strict=True)) for row in json.loads(values))
    rows.run = Run(json.loads(record))
    for fault in _faults(rows.run, functions, is_in_memory=origin.get("content") is not None):
        warnings.warn(fault, stacklevel=2)
    return rows if per_puzzle else rows.run


def _faults(run: Run, functions: list[Contestant], *, is_in_memory: bool) -> Iterator[str]:
    """What a script would otherwise overlook: a function's first fault, and unraced puzzles."""
    results = [result for dataset in run["datasets"] for result in dataset["results"]]
    for function in functions:
        cases = (
            case for own in results if own["solver"] == function.name for case in own["faults"]
        )
        if function.fault:
            yield function.fault
        elif case := next(cases, None):
            yield (
                f"{function.name} gave a wrong answer, so it is not ranked."
                f" The first was for the puzzle {case['puzzle']}"
            )
    for row in run["datasets"][0]["rejected"] if is_in_memory else ():
        yield f"puzzle {row['line']} was given to no solver: {row['cause']}"


def _runners(solvers: Iterable[str | Function] | Function) -> list[str | Contestant]:
    if isinstance(solvers, str):
        solvers = solvers.split(",")
    listed = list(solvers) if isinstance(solvers, Iterable) else [solvers]
    for solver in listed:
        if not (isinstance(solver, str) or callable(solver)):
            raise ValueError(f"a solver is a name or a function, and not {solver!r:.40}")
    return [solver if isinstance(solver, str) else Contestant(solver) for solver in listed]


def _source(given: Any, reading: Reading) -> dict[str, object]:
    if given is None:
        return source("", reading) | {"source": None}
    if isinstance(given, Iterable) and not (isinstance(given, str) or hasattr(given, "__array__")):
        given = list(given)
    if _is_paths(given):
        return source(given, reading)
    batch = Batch(given, reading.get("box"))
    if len(batch.rows) == 0:
        raise ValueError("there is no puzzle to race on")
    cells = _native.cells(batch.native)
    box = batch.box or BOXES[round(cells.shape[1] ** 0.5)]
    text = "\n".join(spell(cells, DIGITS))
    told = {"box": box, "layout": "table"}
    return source("", reading) | told | {"source": None, "content": text.encode()}


def _is_paths(given: Any) -> bool:
    is_one = isinstance(given, str) or not isinstance(given, Iterable)
    first = given if is_one else next(iter(given), "")
    if isinstance(first, str):
        # If the first puzzle is damaged, the second still shows that these are no paths.
        texts = [first] if is_one else map(str, itertools.islice(given, 2))
        has_grids = any(is_grid(text) and not os.path.exists(text) for text in texts)
        return getattr(given, "ndim", 1) == 1 and not has_grids
    return is_one or isinstance(first, os.PathLike)
