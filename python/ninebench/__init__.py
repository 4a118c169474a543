"""Solve, count, grade and generate Sudoku puzzles, score models, check corpora and race solvers.

The functions of puzzles take an integer array of shape (N, 81) or (N, 9, 9) with 0 for a blank, or
strings in a list or a pandas column, or one puzzle. Results come back in the same form. All use
every core, release the interpreter's lock and stop at Ctrl-C. Bad input raises ValueError.
"""

from typing import TYPE_CHECKING

from ninebench._native import VERSION as __version__

__all__ = [
    "__version__",
    "bench",
    "canonical",
    "count_solutions",
    "dedupe",
    "generate",
    "grade",
    "isomorphs",
    "score",
    "solve",
    "status",
    "validate",
]

if TYPE_CHECKING:
    from ninebench._files import bench, dedupe, validate
    from ninebench._grids import (
        canonical,
        count_solutions,
        generate,
        grade,
        isomorphs,
        solve,
        status,
    )
    from ninebench._score import score
else:

    def __getattr__(name: str) -> object:
        """The command goes without NumPy, whose threads would run beside the solvers it times."""
        if name not in __all__:
            raise AttributeError(f"module 'ninebench' has no attribute {name!r}")
        from ninebench import _files, _grids, _score

        homes = (_grids, _files, _score)
        globals()[name] = next(getattr(home, name) for home in homes if hasattr(home, name))
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
