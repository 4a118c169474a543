"""What programs written against release 4ce54ac rely on. It may be added to, but never changed."""

import inspect
from pathlib import Path

import ninebench
import numpy as np
import pytest

PUZZLE, SOLUTION = "1.....2..3.....4", "1243342143122134"
LOCKED = "..5..12...3..7.......8.2.3..91...524....4...6..27...........3..1..6.8..2.......8."
#: For each function, its positional parameters in order, and its keywords.
PARAMETERS = {
    "solve": ("puzzles", "box"),
    "count_solutions": ("puzzles limit", "box"),
    "status": ("puzzles", "box"),
    "grade": ("puzzles", "box"),
    "canonical": ("puzzles", "box"),
    "isomorphs": ("puzzles solutions", "count seed box"),
    "generate": ("count", "seed size box clues grade symmetry hard distinct"),
    "score": ("puzzles predictions", "prediction_column group_by"),
    "validate": ("paths", "findings clean group_by max_calls timeout"),
    "dedupe": ("paths", "against against_column clean pairs drop_shared_solutions"),
    "bench": (
        "paths",
        "solvers baseline mode max_calls timeout throughput repeats group_by label out force",
    ),
}


def line(cells):
    return "".join(str(cell or ".") for cell in cells)


@pytest.mark.parametrize("name", PARAMETERS)
def test_each_function_keeps_its_parameters(name):
    positional, keywords = (names.split() for names in PARAMETERS[name])
    parameters = list(inspect.signature(getattr(ninebench, name)).parameters)
    assert parameters[: len(positional)] == positional
    assert set(keywords) <= set(parameters)


def test_functions_of_puzzles():
    assert ninebench.solve([PUZZLE, "11" + "." * 14]) == [SOLUTION, None]
    assert ninebench.count_solutions("." * 16, 1000) == 288
    assert ninebench.status([PUZZLE, "." * 16]) == ["unique", "multiple"]
    assert ninebench.grade(LOCKED) == "locked"
    twins = ninebench.isomorphs([PUZZLE], count=2, seed=4)
    assert twins == ["..2..4..3......1", ".3....1....24..."]
    assert len(set(ninebench.canonical([PUZZLE, *twins]))) == 1


def test_seeded_puzzles():
    puzzles, solutions = ninebench.generate(2, seed=7, size=4)
    assert (puzzles.dtype, solutions.shape) == (np.uint8, (2, 16))
    assert list(map(line, puzzles)) == [".32.........1.4.", ".34......42...3."]
    assert line(ninebench.generate(grade="locked", seed=3)[0][0]) == LOCKED


def test_scores_in_memory():
    cells = np.array([list(map(int, SOLUTION))] * 2)
    models = {"array": cells, "prose": [f"It is {SOLUTION}.", None]}
    result = ninebench.score([PUZZLE] * 2, models, group_by=["x", "y"])
    assert [result[key] for key in ("rows", "scored", "correct", "name")] == [2, 2, 2, "array"]
    assert [result["predictions"][1][key] for key in ("missing", "cell_accuracy")] == [1, 0.5]
    assert (result["pairs"][0]["only_first"], result["group_by"]) == (1, "the group")
    assert [(group["value"], group["rows"]) for group in result["groups"]] == [("x", 1), ("y", 1)]


def test_functions_of_files():
    Path("f.csv").write_text(f"puzzle;answer\n{PUZZLE};{SOLUTION}\n{PUZZLE};{SOLUTION}\n")
    reading = {"layout": "table", "delimiter": ";", "puzzle_column": 1, "box": (2, 2), "threads": 1}
    reading |= {"limit": 9, "sample": 9, "seed": 1, "alphabet": "1-4", "solution_column": "answer"}
    assert ninebench.validate("f.csv", shard="1/2", combine="all", **reading)["good"] == 1
    assert ninebench.dedupe("f.csv", against="f.csv", against_column=1)["leaked"] == 2
    assert ninebench.score("f.csv", prediction_column="answer")["correct"] == 2
    run = ninebench.bench("f.csv", solvers="mrv", mode="unique", label="first", out="run")
    assert (run["label"], run["datasets"][0]["results"][0]["outcomes"]["solved"]) == ("first", 2)
    with pytest.raises(FileExistsError):
        ninebench.bench("f.csv", out="run")
    with pytest.raises(FileNotFoundError):
        ninebench.validate("missing.csv")
    with pytest.raises(ValueError, match="row 0"):
        ninebench.solve(["1"])
