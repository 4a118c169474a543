import ninebench
import numpy
import pandas
import pytest

DIAGONAL, SOLUTION, CLASSIC_ONLY = "12.......3......", "1234341243212143", "1234341223414123"
CAGES, SUMS, KILLED = "AABBCDDBCEEFGGFF", [3, 9, 5, 5, 5, 6, 7], "1234341221434321"
EMPTY = "." * 16


def test_named_rules_change_the_count():
    assert ninebench.count_solutions(EMPTY, 1000, rules="diagonal") == 48
    assert ninebench.status([DIAGONAL]) == ["multiple"]
    assert ninebench.solve([DIAGONAL], rules=["diagonal"]) == [SOLUTION]


def test_each_puzzle_has_its_own_cages_or_regions():
    frame = pandas.DataFrame({"puzzle": EMPTY, "cages": CAGES, "sums": [SUMS, [4, *SUMS[1:]]]})
    found = ninebench.status(frame["puzzle"], cages=frame["cages"], sums=frame["sums"])
    assert found.tolist() == ["unique", "unsolvable"]
    regions = numpy.array([[ord(label) for label in "AAABCABBCCDBCDDD"]]).reshape(1, 4, 4)
    assert ninebench.solve(["123.2..........."], regions=regions) == ["1234241331424321"]


def test_pencilmarks_are_told_by_their_length():
    puzzles, solutions = ninebench.generate(1)
    marks = "".join(str(d) if own in (0, d) else "." for own in puzzles[0] for d in range(1, 10))
    solution = "".join(map(str, solutions[0]))
    assert ninebench.solve(marks) == ninebench.solve(marks.replace(".", "0")) == solution
    assert ninebench.score([marks], [solution])["predictions"][0]["accuracy"] == 1
    with pytest.raises(ValueError, match="729"):
        ninebench.grade(marks)


def test_a_prediction_is_marked_under_the_rules():
    marks = ninebench.score_rows([DIAGONAL], [[SOLUTION, CLASSIC_ONLY]], rules="diagonal")
    assert marks["correct"].tolist() == [[True, False]]
    marks = ninebench.score_rows([EMPTY], [[SOLUTION, KILLED]], cages=CAGES, sums=[SUMS])
    assert marks["correct"].tolist() == [[False, True]]
    result = ninebench.score([EMPTY] * 2, [SOLUTION, KILLED], cages=CAGES, sums=[SUMS] * 2)
    assert result["predictions"][0]["accuracy"] == 0.5


def test_files_and_races_take_the_rules(tmp_path):
    path = tmp_path / "killer.csv"
    pandas.DataFrame({"cages": [CAGES], "sums": [SUMS]}).to_csv(path, index=False)
    assert ninebench.validate(path, cages_column="cages", sums_column=2)["unique"] == 1
    run = ninebench.bench([DIAGONAL], solvers=["mrv"], rules="diagonal")
    assert run["datasets"][0]["rules"] == "diagonal"


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"rules": "diagonals"}, "no rule is named"),
        ({"rules": "killer"}, "cages="),
        ({"cages": CAGES}, "both cages and sums"),
        ({"cages": [CAGES] * 2, "sums": [SUMS]}, "cages has 2 items"),
        ({"cages": CAGES, "sums": "3 8"}, "row 0: the puzzle has 7 cages but 2 sums"),
    ],
)
def test_faulty_rules_are_refused(keywords, cause):
    with pytest.raises(ValueError, match=cause):
        ninebench.solve([EMPTY], **keywords)
