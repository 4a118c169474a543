import json
import subprocess
from pathlib import Path

import ninebench
import numpy as np
import pandas
import pytest

EASY = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
BEYOND = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


def test_ratings_come_back_in_the_form_of_the_puzzles():
    assert ninebench.rating(EASY) == 1.2
    assert ninebench.rating([EASY, BEYOND, "." * 81]) == [1.2, None, None]
    column = ninebench.rating(pandas.Series([EASY, BEYOND], index=["a", "b"]))
    assert column["a"] == 1.2 and np.isnan(column["b"])


def test_an_explanation_is_what_the_command_prints():
    printed = subprocess.run(
        ["ninebench", "explain", EASY, "--json"], capture_output=True, check=True
    )
    expected = {key: json.loads(printed.stdout)[key] for key in ("status", "rating", "steps")}
    assert ninebench.explain(EASY) == expected
    hint, none = ninebench.explain([EASY, "." * 81], next=True)
    assert hint["steps"] == expected["steps"][:1]
    assert none == {"status": "multiple", "rating": None, "steps": []}


def test_a_level_gives_its_ratings():
    ratings = ninebench.rating(ninebench.generate(30, level="hard")[0])
    assert ((ratings >= 2.5) & (ratings <= 4.4)).all()
    with pytest.raises(ValueError, match="cannot be used with"):
        ninebench.generate(level="easy", grade="locked")


def test_read_keeps_every_row_or_says_which_it_cannot_read():
    Path("a.csv").write_text(
        "puzzle,solution\n1.....2..3.....4,\n1...............,1243342143122134\n"
    )
    puzzles, solutions = ninebench.read("a.csv")
    assert puzzles.shape == (2, 16) and puzzles[0, 6] == 2
    assert solutions[:, :4].tolist() == [[0, 0, 0, 0], [1, 2, 4, 3]]
    Path("b.txt").write_text(f"{EASY}\n{EASY}\n{EASY[1:]}\n")
    assert ninebench.read("b.txt", limit=2)[1] is None
    with pytest.raises(ValueError, match="b.txt:3"):
        ninebench.read("b.txt")
    with pytest.raises(ValueError, match="the earlier ones are 4x4"):
        ninebench.read(["a.csv", "b.txt"], limit=2)


@pytest.mark.parametrize("shape", [(-1, 81), (-1, 9, 9)])
def test_validate_and_dedupe_take_arrays(shape):
    puzzles, solutions = (array.astype(int) for array in ninebench.generate(20))
    puzzles[4], solutions[7] = 0, solutions[8]
    found = ninebench.validate(puzzles.reshape(shape), solutions=solutions.reshape(shape))
    assert (found["rows"], found["multiple"], found["wrong_solution"]) == (20, 1, 1)
    assert [finding["line"] for finding in found["findings"]] == [5, 8]
    turned = ninebench.isomorphs(puzzles[:3]).reshape(shape)
    assert ninebench.dedupe(turned, against=puzzles)["leaked"] == 3
    for bad in (solutions[:5], solutions - 100, solutions + 9, solutions[:, :16] % 4):
        with pytest.raises(ValueError):
            ninebench.validate(puzzles, solutions=bad)
    unfinished = ninebench.validate(puzzles[:4], solutions=puzzles[:4])
    assert unfinished["wrong_solution"] == 4


def test_an_array_is_deduped_against_a_file_with_columns_of_its_own():
    puzzles, solutions = ninebench.generate(6)
    lines = ["".join(map(str, row)) for row in puzzles[:4]]
    pandas.DataFrame({"id": range(4), "quiz": lines}).to_csv("train.csv", index=False)
    assert ninebench.dedupe(puzzles, against="train.csv")["leaked"] == 4
    assert ninebench.dedupe(puzzles, solutions=solutions, against="train.csv")["leaked"] == 4
    assert ninebench.dedupe("train.csv", against=puzzles[2:])["leaked"] == 2
