"""Plain functions as solvers, and puzzles in memory."""

import os
import signal
import threading
import time

import ninebench
import numpy as np
import pandas
import pytest


def in_place(grid):
    grid[:] = ninebench.solve(grid)
    return True


def outcomes(puzzles, function, **keywords):
    rows = ninebench.bench(puzzles, solvers=[function, "mrv"], per_puzzle=True, **keywords)
    return [row["outcome"] for row in rows if row["solver"] == function.__name__]


@pytest.fixture
def puzzles():
    return ninebench.generate(6, clues=40)[0]


def test_puzzles_in_any_form_are_raced_alike(puzzles):
    lines = ["".join(map(str, row)) for row in puzzles]
    forms = [puzzles, puzzles.reshape(-1, 9, 9).tolist(), lines, iter(lines), pandas.Series(lines)]
    runs = [ninebench.bench(form, solvers="mrv+arc") for form in forms]
    assert len({run["datasets"][0]["hash"] for run in runs}) == 1
    assert runs[0]["datasets"][0]["results"][0]["outcomes"]["solved"] == 6
    for size, clues in [(4, 1), (6, 36), (16, 200)]:
        grid = ninebench.generate(size=size, clues=clues, allow_multiple=True)[0][0]
        assert outcomes(grid, in_place) == ["solved"]


def test_every_way_to_answer_is_checked(puzzles):
    def returning(grid):
        return ninebench.solve(np.array(grid))

    def silent(grid):
        in_place(grid)

    def ignores_givens(_):
        return ninebench.solve([[0] * 9] * 9)

    def denies(_):
        return False

    def boasts(_):
        return True

    for function in (in_place, returning, silent):
        assert outcomes(puzzles, function) == ["solved"] * 6
    for function in (ignores_givens, denies, boasts):
        with pytest.warns(UserWarning, match=f"{function.__name__} gave a wrong answer"):
            assert outcomes(puzzles, function) == ["wrong"] * 6
    with pytest.warns(UserWarning, match="cannot be read"):
        assert outcomes(puzzles, lambda _: [[300] * 9] * 9) == ["wrong"] * 6


def test_rows_go_into_pandas_with_the_reported_calls(puzzles):
    def counting(grid):
        assert threading.current_thread() is threading.main_thread()
        blanks = sum(row.count(0) for row in grid)
        return in_place(grid), blanks

    rows = ninebench.bench(puzzles, solvers=[counting, "forward"], per_puzzle=True)
    frame = pandas.DataFrame(rows)
    own = frame[frame["solver"] == "counting"]
    assert own["line"].tolist() == [1, 2, 3, 4, 5, 6] and (own["calls"] + own["clues"] == 81).all()
    assert rows.run["settings"]["threads"] == 1
    assert "counting" in rows._repr_html_() and "<style>" not in rows.run._repr_html_()


def test_an_exception_costs_its_puzzle_and_is_shown_once(puzzles):
    def fragile(grid):
        if grid == puzzles[2].reshape(9, 9).tolist():
            raise SystemExit("oops")
        return in_place(grid)

    with pytest.warns(UserWarning, match="oops") as warned:
        assert outcomes(puzzles, fragile) == ["solved"] * 2 + ["crashed"] + ["solved"] * 3
    assert len(warned) == 1


def test_a_timeout_stops_an_endless_function(puzzles):
    def endless(_):
        while True:
            sum(range(100))

    assert outcomes(puzzles[:2], endless, timeout=0.05) == ["timeout"] * 2


def test_ctrl_c_ends_a_sleeping_function_and_saves_nothing(puzzles):
    def sleeper(_):
        os.kill(os.getpid(), signal.SIGINT)
        time.sleep(600)

    with pytest.raises(KeyboardInterrupt):
        ninebench.bench(puzzles, solvers=[sleeper], out="run")
    assert not os.path.exists("run")


def test_parts_are_varied_over_a_sweep():
    puzzles, _ = ninebench.generate(2, clues=range(40, 43))
    assert (puzzles > 0).sum(axis=1).tolist() == [40, 40, 41, 41, 42, 42]
    run = ninebench.bench(puzzles, vary=["lcv", "mrv"], group_by="clues")
    assert [solver["name"] for solver in run["solvers"]] == ["bitmask", "mrv", "lcv", "mrv+lcv"]


def test_a_bad_puzzle_in_memory_is_named():
    good = "1.....2..3.....4"
    with pytest.raises(ValueError, match="15 cells"):
        ninebench.bench([good[1:], good], solvers="mrv")
    with pytest.warns(UserWarning, match="puzzle 2 was given to no solver"):
        ninebench.bench([good, "11" + "." * 14], solvers="mrv")
