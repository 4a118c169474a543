#!/usr/bin/env python3
"""Runs the Windows build under Wine, beside a Linux one.

Usage: tests/wine.py WINE NINEBENCH.EXE NINEBENCH

It needs MinGW's C compiler and `pgrep`. It checks what `cargo test` cannot on Windows.
"""

import csv
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
WINDOWS = [sys.argv[1], str(Path(sys.argv[2]).resolve())]
LINUX = [str(Path(sys.argv[3]).resolve())]
PUZZLES = [line[:81] for line in (ROOT / "datasets/easy.csv").read_text().splitlines()[1:13]]
FAULTS = {**os.environ, "HANG": PUZZLES[3], "CRASH": PUZZLES[7]}
#: A solver of each kind, in a folder with a space, that holds 50 MiB.
SOLVERS = [
    ["--exec", r'mine=".\my solvers\faulty.exe" 50'],
    ["--exec-batch", r"mine='.\my solvers\faulty.exe' 50"],
    ["--plugin", r"mine=my solvers\faulty.dll:faulty:50"],
]


def run(program, status, *words, **keywords):
    ran = subprocess.run(
        [*program, *words], capture_output=True, timeout=600, check=False, **keywords
    )
    assert ran.returncode == status, (words, ran)
    return ran.stdout


def rows(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


def wait_until(condition, what):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, f"waited in vain until {what}"
        time.sleep(0.05)


def assert_no_process_is_left():
    def is_quiet():
        search = ["pgrep", "-f", r"faulty\.exe|ninebench\.exe plugin-host"]
        return subprocess.run(search, capture_output=True, check=False).returncode == 1

    wait_until(is_quiet, "every solver had gone")


def check_the_default_bench_has_the_counters_of_linux():
    said = run(WINDOWS, 0, "bench", "--per-puzzle").decode()
    assert "This system cannot measure" in said, said
    [folder] = Path("results").iterdir()
    assert not set(folder.name) & set('<>:"|?*') and (folder / "report.html").stat().st_size > 0
    assert not list(folder.glob(".*"))
    run(LINUX, 0, "bench", "--per-puzzle", "--out", "linux")
    keys = ["dataset", "line", "solver", "outcome", "calls", "backtracks", "max_depth", "puzzle"]
    ours, theirs = (
        [[row[key] for key in keys] for row in rows(f"{at}/puzzles.csv")]
        for at in (folder, "linux")
    )
    assert len(ours) > 1000 and ours == theirs


def check_seeded_output_is_that_of_linux():
    for command in [
        "generate --count 50 --seed 7 --format csv",
        "generate --count 5 --level hard --symmetry half-turn",
        "generate --count 2 --size 16 --clues 150",
        "generate --count 5 --rules diagonal,anti-king",
        "generate --from in.txt --count 3 --seed 2",
        "analyze in.txt --sample 5 --seed 3 --add grade,rating,class,solutions --format jsonl",
        "solve in.txt --solver mrv+random+restarts --seed 4 --trace --limit 1",
    ]:
        assert run(WINDOWS, 0, *command.split()) == run(LINUX, 0, *command.split()), command


def check_crlf_is_read_from_a_file_and_from_a_pipe():
    text = "\r\n".join(["puzzle", *PUZZLES * 500, "1" * 81, ""]).encode()
    Path("crlf.csv").write_bytes(text)
    for name, given in [("crlf.csv", None), ("-", text)]:
        found = json.loads(
            run(WINDOWS, 1, "validate", name, "--json", "--findings", "NUL", input=given)
        )
        assert (found["unique"], found["conflict"], found["findings"][0]["line"]) == (6000, 1, 6002)


def check_a_hang_and_a_crash_each_cost_one_puzzle():
    for solver in SOLVERS:
        flags = ["--solvers", "mrv", "--timeout", "1s", "--blocks", "2", "--out", "run", "--force"]
        record = json.loads(
            run(WINDOWS, 1, "bench", "in.txt", *solver, *flags, "--json", env=FAULTS)
        )
        [mine] = [row for row in rows("run/summary.csv") if row["solver"] == "mine"]
        assert (mine["solved"], mine["timeout"], mine["crashed"]) == ("10", "1", "1"), mine
        assert 50 << 20 < int(mine["peak_memory_bytes"]) < 500 << 20, mine
        assert (record["pipe_ns"] is not None) == (solver[0] == "--exec")
        Path("hanging").unlink()
        assert_no_process_is_left()


def check_a_program_is_found_in_this_folder_and_without_its_extension():
    Path("wrapper.bat").write_text("@faulty.exe\r\n")
    for program in ["faulty", "wrapper"]:
        run(
            WINDOWS,
            0,
            "bench",
            "in.txt",
            "--exec",
            f"mine={program}",
            "--blocks",
            "1",
            "--out",
            program + "-run",
        )


def check_a_plugin_may_print():
    run(WINDOWS, 0, "solvers", "--check", "--plugin", r"mine=.\my solvers\faulty.dll:chatty")


def check_no_solver_outlives_ctrl_c_or_a_kill():
    for solver in SOLVERS:
        for way, status in [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)]:
            command = [*WINDOWS, "bench", "in.txt", *solver, "--timeout", "10m", "--out", "cut"]
            environment = {**os.environ, "HANG": PUZZLES[3]}
            with subprocess.Popen(
                command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
            ) as child:
                wait_until(Path("hanging").exists, "the solver hung")
                run(WINDOWS, 2, "bench", "in.txt", "--out", "cut")
                child.send_signal(way)
                assert child.wait(60) == status
            assert_no_process_is_left()
            assert way != signal.SIGINT or json.loads(Path("cut/run.json").read_text())["partial"]
            Path("hanging").unlink()
            shutil.rmtree("cut")


def check_ctrl_c_leaves_an_old_output_whole():
    Path("old.txt").write_text("old")
    command = [*WINDOWS, "solve", "-", "--out", "old.txt"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        child.stdin.write("\n".join(PUZZLES * 100).encode() + b"\n")
        child.stdin.flush()
        child.stderr.readline()
        child.send_signal(signal.SIGINT)
        assert child.wait(60) == 130
    assert Path("old.txt").read_text() == "old" and not list(Path().glob(".ninebench-*"))


def main():
    # Wine would answer a crash with its debugger, which prints to the output of the solver.
    os.environ["WINEDLLOVERRIDES"] = FAULTS["WINEDLLOVERRIDES"] = "winedbg.exe=d"
    # A background job starts with Ctrl-C ignored, and would pass that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("in.txt").write_text("\n".join(PUZZLES) + "\n")
        Path("my solvers").mkdir()
        build = [
            "x86_64-w64-mingw32-gcc",
            "-Wall",
            "-Werror",
            ROOT / "tests/fixtures/faulty_windows.c",
        ]
        run(build, 0, "-o", "faulty.exe")
        run(build, 0, "-shared", "-o", "my solvers/faulty.dll")
        shutil.copy("faulty.exe", "my solvers")
        for name, check in list(globals().items()):
            if name.startswith("check_"):
                check()
                print(name.removeprefix("check_").replace("_", " "), flush=True)


if __name__ == "__main__":
    main()
