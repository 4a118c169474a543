from mypy import api

PROGRAM = """
import ninebench, numpy as np
from numpy.typing import NDArray
from typing_extensions import assert_type

puzzles, _ = ninebench.generate(3)
assert_type(ninebench.solve(puzzles), NDArray[np.uint8])
assert_type(ninebench.solve("1"), str | None)
assert_type(ninebench.count_solutions(["1"], 5), list[int])
assert_type(ninebench.canonical(("1", "2")), list[str])
ninebench.validate("a.csv", limit="ten")  # type: ignore[arg-type]
"""


def test_a_type_checker_knows_what_comes_back():
    printed, _, status = api.run(["--strict", "--cache-dir", "/dev/null", "-c", PROGRAM])
    assert status == 0, printed
