import os
import signal
import subprocess
import threading

import ninebench
import numpy as np
import pandas
import pyarrow
import pytest

UNSOLVABLE = "8..6..5....3.4..2.6..5.9...........1.95.2.38.....38.4.56248......4.....2..8....5."


def cells(lines):
    return np.array([[int(symbol.replace(".", "0")) for symbol in line] for line in lines])


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", ">i2", "u4", "i4", "u8", "i8"])
@pytest.mark.parametrize("axes", [(81,), (9, 9)])
def test_arrays_come_back_in_their_shape_and_type_from_any_order(easy, dtype, axes):
    puzzles, solutions = (
        cells(side).astype(dtype).reshape(-1, *axes) for side in zip(*easy, strict=True)
    )
    for view in (
        lambda a: a,
        np.asfortranarray,
        lambda a: a[::-2],
        lambda a: a[0],
        lambda a: a[:0],
    ):
        before = view(puzzles).copy()
        solved = ninebench.solve(view(puzzles))
        assert solved.dtype.str[1:] == puzzles.dtype.str[1:]
        assert np.array_equal(solved, view(solutions)) and np.array_equal(view(puzzles), before)


def test_strings_and_lists_come_back_as_they_came_and_no_row_is_dropped(easy):
    puzzle, solution = easy[0]
    rows = [puzzle, UNSOLVABLE, "11" + "0" * 79]
    assert ninebench.solve(puzzle) == solution
    assert ninebench.solve(rows) == [solution, None, None]
    assert ninebench.solve(cells(rows).tolist()) == [
        *cells([solution]).tolist(),
        [0] * 81,
        [0] * 81,
    ]
    assert ninebench.status(np.array(rows)).tolist() == ["unique", "unsolvable", "conflict"]
    counts = ninebench.count_solutions(pandas.Series(rows, index=[7, 8, 9]))
    assert counts.to_dict() == {7: 1, 8: 0, 9: 0}
    assert ninebench.count_solutions("." * 81) == 2
    assert ninebench.count_solutions(np.zeros((16, 16), int), 1000).tolist() == [288] * 16


def test_grades_and_counts_match_the_reference_on_isomorphs(root):
    reference = pandas.read_csv(root / "tests/fixtures/grades.csv", keep_default_na=False)
    turned = ninebench.isomorphs(reference["puzzle"], count=8, seed=1)
    rows = reference.loc[turned.index]
    assert [grade or "" for grade in ninebench.grade(list(turned))] == list(rows["grade"])
    assert list(ninebench.count_solutions(turned, 1000)) == list(rows["solutions"])
    assert ninebench.canonical(turned).nunique() == len(reference) < turned.nunique()


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_seeded_puzzles_and_isomorphs_are_the_commands(size):
    clues = size * size * 2 // 3
    flags = ["--size", str(size), "--clues", str(clues), "--out", "a.npz"]
    subprocess.run(["ninebench", "generate", "-n", "5", "--seed", "3", *flags], check=True)
    subprocess.run("ninebench generate --from a.npz -n 2 --seed 4 --out b.npz".split(), check=True)
    made = ninebench.generate(5, seed=3, size=size, clues=clues)
    for name, pair in [("a.npz", made), ("b.npz", ninebench.isomorphs(*made, count=2, seed=4))]:
        with np.load(name) as arrays:
            assert np.array_equal(pair, [arrays["puzzle"], arrays["solution"]])
        assert np.array_equal(ninebench.solve(pair[0]), pair[1])


@pytest.mark.parametrize(
    ("puzzles", "cause"),
    [
        (["." * 81, "." * 80], "row 1: 80 cells"),
        (pandas.Series(["." * 81, None]), "row 1: .* is no string"),
        (np.eye(3, 81, dtype=int) * [[1], [1], [265]], "row 2: r1c3 holds 265"),
        (-np.eye(1, 81, dtype="i1"), "row 0: r1c1 holds -1"),
        ([[0] * 81, [0] * 80], "row 1: its shape"),
        ([[0] * 81, [[1, 2], [3]]], "row 1: its lists"),
        (pandas.Series([None, np.zeros(81, int)]), "row 0 is None"),
        (pandas.DataFrame({"puzzle": ["." * 81]}), r"frame\[column\]"),
        ([10**80], "dtype=str"),
        (np.zeros((2, 80), int), r"shape is \(2, 80\)"),
        (np.zeros((2, 81)), "row 0 .* integers"),
    ],
)
def test_bad_input_is_refused_with_its_row_and_cause(puzzles, cause):
    with pytest.raises(ValueError, match=cause):
        ninebench.solve(puzzles)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: ninebench.count_solutions(np.zeros((2000, 81), "u1"), 2**32 - 1),
        lambda: ninebench.generate(10**6, hard=True),
        lambda: ninebench.bench(solvers=["brute"], max_calls=2**60),
    ],
)
def test_another_thread_runs_meanwhile_and_its_ctrl_c_stops_the_work(endless):
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        endless()


def test_every_container_is_read_by_its_values(easy):
    puzzle, solution = easy[0]
    numbers, solved = cells([puzzle]), cells([solution])
    masked = np.ma.masked_array(np.where(numbers == 0, 5, numbers), numbers == 0)
    for given in (masked, pandas.DataFrame(numbers).convert_dtypes()):
        assert np.array_equal(ninebench.solve(given), solved)
    for given in (pyarrow.array([puzzle]), pandas.Categorical([puzzle]), iter([puzzle])):
        assert list(ninebench.solve(given)) == [solution]
    assert ninebench.solve(pandas.Series([puzzle, UNSOLVABLE]))[1] is None
    assert np.array_equal(ninebench.solve([numbers[0].astype("u8"), numbers[0]])[:1], solved)


@pytest.mark.parametrize("symbols", [".0123456789ABCDEF", ".123456789ABCDEFG", "0123456789ABCDEFG"])
def test_large_strings_keep_their_digits_whether_zero_is_one_or_a_blank(symbols):
    made = ninebench.generate(3, size=16, clues=150)
    puzzles, solutions = (["".join(symbols[v] for v in row) for row in side] for side in made)
    assert ninebench.solve(puzzles) == solutions
    turned, their_solutions = ninebench.isomorphs(puzzles, solutions)
    assert ninebench.solve(turned) == their_solutions
    numbers = [f"So: {row.reshape(16, 16).tolist()}" for row in made[1]]
    found = ninebench.score(puzzles, {"same": solutions, "array": made[1], "numbers": numbers})
    assert [model["correct"] for model in found["predictions"]] == [3, 3, 3]
