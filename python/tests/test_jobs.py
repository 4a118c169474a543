import json
import re
import subprocess
import sys
from pathlib import Path

import ninebench
import numpy as np
import pandas
import pytest


def printed(arguments):
    command = ["ninebench", *arguments.split(), "--json"]
    return json.loads(subprocess.run(command, capture_output=True, check=False).stdout)


def test_jobs_return_what_the_commands_print(easy):
    rows = pandas.DataFrame([*easy[:9], easy[0], ("12", "")], columns=["puzzle", "solution"])
    rows.to_parquet("a.parquet")
    found = ninebench.validate(Path("a.parquet"), group_by="clues")
    assert found == printed("validate a.parquet --group-by clues") and found["malformed"] == 1
    found = ninebench.dedupe(["a.parquet"], limit=10)
    assert found == printed("dedupe a.parquet --limit 10") and found["exact_duplicates"] == 1
    with pytest.warns(UserWarning, match="a.parquet:11"):
        found = ninebench.score("a.parquet", prediction_column="solution")
    assert found == printed("score a.parquet --prediction-column solution")
    run = ninebench.bench("a.parquet", solvers=["mrv"], limit=5, out="run")
    assert run == printed("report run") and run["datasets"][0]["rows"] == 5
    cut = ninebench.bench(solvers=["naive", "propagate"], limit=9, max_calls=999)["claims"][-1]
    assert (cut["doubt"], cut["speedup_low"], cut["is_winner"]) == ("unfinished", None, True)
    with pytest.raises(FileExistsError):
        ninebench.bench(out="run")


def test_a_file_that_cannot_be_used_raises():
    with pytest.raises(FileNotFoundError, match="gone.csv"):
        ninebench.validate("gone.csv")
    Path("words.txt").write_text("no puzzle here\n")
    with pytest.raises(ValueError, match="words.txt"):
        ninebench.validate("words.txt")


def test_predictions_in_memory_are_scored_in_any_form():
    puzzles, solutions = ninebench.generate(4, clues=31)
    flawed = solutions.astype(int)
    flawed[0, np.argmin(puzzles[0])] = 99
    prose = [f"It is {''.join(map(str, solutions[0]))}.", None, float("nan"), "No."]
    models = {"array": flawed.reshape(-1, 9, 9), "chat.v2": prose}
    found = ninebench.score(puzzles, models, group_by=["a", "a", "b", "b"])
    figures = [
        (one["correct"], one["missing"], one["cell_accuracy"]) for one in found["predictions"]
    ]
    assert figures == [(3, 0, 199 / 200), (1, 3, 50 / 200)]
    assert [(group["value"], group["correct"]) for group in found["groups"]] == [("a", 1), ("b", 2)]
    with pytest.raises(ValueError, match="4 puzzles"):
        ninebench.score(puzzles, solutions[:3])


def test_the_command_hosts_a_plug_in_and_needs_no_numpy(root):
    subprocess.run(["cc", "-shared", "-fPIC", root / "examples/plugin.c", "-o", "c.so"], check=True)
    run = printed("bench --limit 3 --solvers none --plugin c=./c.so:solve --out run")
    assert run["datasets"][0]["results"][0]["outcomes"]["solved"] == 3
    assert run["command"][:2] == ["ninebench", "bench"]
    code = "import ninebench.__main__, sys; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_guide_runs(root):
    examples = re.findall(r"```python\n(.*?)```", (root / "docs/python.md").read_text(), re.DOTALL)
    assert len(examples) >= 3
    exec("\n".join(examples), {})
    exec(
        re.findall(r"```python\n(.*?)```", (root / "docs/teaching.md").read_text(), re.DOTALL)[0],
        {},
    )
    assert (
        json.loads(Path("race/run.json").read_text())["datasets"][0]["results"][0]["outcomes"][
            "solved"
        ]
        == 50
    )


@pytest.mark.parametrize("size", [4, 9, 16])
def test_a_missing_prediction_costs_its_own_row_only(size):
    puzzles, solutions = ninebench.generate(3, size=size, clues=size * size * 3 // 4)
    found = ninebench.score(puzzles, [None, list(solutions[1]), solutions[2].reshape(size, size)])
    assert (found["correct"], found["missing"]) == (2, 1)
    assert ninebench.score(puzzles[0], solutions[0])["correct"] == 1
    assert ninebench.score(puzzles, pandas.Series([np.nan] * 3))["missing"] == 3


def test_what_could_only_mislead_is_refused(easy):
    rows = pandas.DataFrame(easy[:2], columns=["puzzle", "solution"])
    for call, cause in [
        (lambda: ninebench.validate(None), "give a path"),
        (lambda: ninebench.score(rows["puzzle"], rows["solution"][::-1]), "index"),
        (lambda: ninebench.isomorphs(rows["puzzle"], rows["solution"][::-1]), "index"),
        (lambda: ninebench.score(rows["puzzle"], rows[::-1]), "index"),
        (lambda: ninebench.score(rows["puzzle"], {1: [None] * 2, "1": [None] * 2}), "of its own"),
        (lambda: ninebench.generate(box=(3.0, 3.0)), "box is"),
        (lambda: ninebench.score(rows["puzzle"], rows), "text or integers"),
        (lambda: ninebench.generate(size=16, box=(2, 3)), "size is 16"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_samples_in_any_form_count_once_for_each_puzzle(easy):
    puzzles, right = zip(*easy[:2], strict=True)
    texts = [[right[0], "No idea", None, right[1]], [f"<think>{right[1]}</think>"]]
    found = ninebench.score(puzzles, texts)
    assert (found["samples"], found["puzzles"], found["accuracy"]) == (5, 2, 0.125)
    cells = np.array([[list(map(int, one))] * 2 for one in right])
    cells[[0, 1], [1, 0], 0] = 0
    assert ninebench.score(puzzles, cells)["pass_at_k"] == {"1": 0.5, "2": 1.0}
    assert ninebench.score_rows(puzzles, cells)["correct"].tolist() == np.eye(2).tolist()


def test_score_rows_marks_each_answer():
    puzzle, right, near = "1.....2..3.....4", "1243342143122134", "1143342143122134"
    answers = [f"<answer>{right}</answer>", near, None, json.dumps([near, right])]
    marks = ninebench.score_rows([puzzle] * 4, answers, threads=1)
    assert marks["predicted"].tolist() == [right, near, None, near]
    assert marks["correct"].tolist() == [True, False, False, False]
    assert marks["cell_accuracy"].tolist() == [1, 11 / 12, 0, 11 / 12]
    assert ninebench.score_rows(puzzle, [right, near])["correct"].tolist() == [True, False]
    chat = [{"role": "assistant", "content": near, "reasoning_content": right}]
    rows = [right[start : start + 4] for start in range(0, 16, 4)]
    assert ninebench.score_rows([puzzle] * 2, [chat, rows])["predicted"].tolist() == [near, right]


def test_a_path_and_a_puzzle_are_not_taken_for_each_other(easy):
    for call, cause in [
        (lambda: ninebench.solve("puzzles.csv"), "is a path"),
        (lambda: ninebench.status(Path("anything")), "is a path"),
        (lambda: ninebench.score_rows([easy[0][0]], "answers.txt"), "is a path"),
        (lambda: ninebench.validate(easy[0][0]), "is a puzzle"),
    ]:
        with pytest.raises(ValueError, match=cause):
            call()


def test_an_impossible_size_is_a_memory_error():
    endless = np.broadcast_to(np.zeros(81, "u1"), (10**15, 81))
    for call in (
        lambda: ninebench.generate(10**15),
        lambda: ninebench.isomorphs(endless[: 10**6], count=2**31),
        lambda: ninebench.status(endless),
    ):
        with pytest.raises(MemoryError):
            call()


FORK = """
import os, signal, sys, threading, time, ninebench
threading.Thread(target=lambda: ninebench.solve("." * 81)).start()
while "numpy" not in sys.modules:
    time.sleep(0.001)
if os.fork() == 0:
    signal.alarm(30)
    os._exit(ninebench.status("." * 81) != "multiple")
sys.exit(os.wait()[1] != 0)
"""


def test_a_fork_during_another_threads_first_call_does_not_hang():
    subprocess.run([sys.executable, "-W", "ignore", "-c", FORK], check=True, timeout=60)


def test_keywords_do_what_their_flags_do(easy):
    Path("odd.txt").write_text("".join(f"{puzzle}~{solution}\n" for puzzle, solution in easy[:6]))
    found = ninebench.validate("odd.txt", delimiter="~", layout="table", shard="2/3", max_calls=9)
    assert (found["rows"], found["supplied_solutions"]) == (2, 2)
    assert found == printed(
        "validate odd.txt --delimiter ~ --layout table --shard 2/3 --max-calls 9"
    )
    Path("empty.txt").write_text("." * 81)
    assert ninebench.validate("empty.txt", max_calls=1)["undecided"] == 1
    Path("other.csv").write_text(f"id,grid\n1,{easy[0][0]}\n")
    found = ninebench.dedupe("odd.txt", delimiter="~", against="other.csv", against_column="grid")
    assert found["leaked"] == 1
    for keyword in ({"delimiter": "ab"}, {"layout": "rows"}, {"shard": "4/3"}, {"timeout": -1}):
        with pytest.raises(ValueError, match=next(iter(keyword))):
            ninebench.validate("odd.txt", **keyword)
