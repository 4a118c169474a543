"""Solve, count, rate, explain and generate Sudoku puzzles, score models and race solvers.

The functions of puzzles take an integer array of shape (N, 81) or (N, 9, 9) with 0 for a blank, or
strings in a list or a pandas column, or one puzzle. Results come back in the same form. All use
every core unless `threads=` says otherwise, release the interpreter's lock and stop at Ctrl-C. Bad
input raises ValueError.
"""

import os
import threading
from typing import TYPE_CHECKING

from ninebench._native import VERSION as __version__

__all__ = [
    "__version__",
    "bench",
    "canonical",
    "count_solutions",
    "dedupe",
    "explain",
    "generate",
    "grade",
    "isomorphs",
    "rating",
    "read",
    "score",
    "score_rows",
    "solve",
    "status",
    "validate",
]

if TYPE_CHECKING:
    from ninebench._bench import bench
    from ninebench._files import dedupe, read, validate
    from ninebench._grids import (
        canonical,
        count_solutions,
        explain,
        generate,
        grade,
        isomorphs,
        rating,
        solve,
        status,
    )
    from ninebench._score import score, score_rows
else:
    # A child would hang on an import that another thread had begun, so a fork waits for that.
    _loading = threading.Lock()
    if hasattr(os, "register_at_fork"):  # Windows cannot fork.
        os.register_at_fork(
            before=_loading.acquire,
            after_in_parent=_loading.release,
            after_in_child=_loading.release,
        )

    def __getattr__(name: str) -> object:
        """The command goes without NumPy, whose threads would run beside the solvers it times."""
        if name not in __all__:
            raise AttributeError(f"module 'ninebench' has no attribute {name!r}")
        with _loading:
            from ninebench import _bench, _files, _grids, _score

            _grids.warm_up()
        for home in (_grids, _files, _score, _bench):
            globals().update({key: getattr(home, key) for key in __all__ if hasattr(home, key)})
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
