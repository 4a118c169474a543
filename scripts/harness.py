"""What the benchmark scripts share: building, running and timing whole processes."""

import math
import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
Command = Sequence[str | int | Path]


def build_ninebench(features: str = "") -> Path:
    """The ordinary release build, unless NINEBENCH names another."""
    if "NINEBENCH" in os.environ:
        return Path(os.environ["NINEBENCH"])
    build = ["cargo", "build", "--release", "--locked", "-q", "--features", features]
    subprocess.run(build, cwd=ROOT, check=True)
    return ROOT / "target/release/ninebench"


def build_peer() -> Path:
    """The `sudoku` crate as a command, built for this very processor."""
    folder = ROOT / "benches/peer"
    environment = {**os.environ, "RUSTFLAGS": "-C target-cpu=native"}
    build = ["cargo", "build", "--release", "--locked", "-q", "--target-dir", "target"]
    subprocess.run(build, cwd=folder, env=environment, check=True)
    return folder / "target/release/peer"


def start(command: Command, stdout: int = subprocess.DEVNULL) -> "subprocess.Popen[str]":
    return subprocess.Popen([str(word) for word in command], stdout=stdout, text=True)


def finish(process: "subprocess.Popen[str]") -> str:
    """Exit status 1 means findings, which many corpora have."""
    output = process.communicate()[0]
    if process.returncode not in (0, 1):
        raise SystemExit(f"{process.args!r} ended with status {process.returncode}")
    return output or ""


def output(command: Command) -> str:
    return finish(start(command, subprocess.PIPE))


def seconds(*commands: Command) -> float:
    """The wall time of some commands that run side by side."""
    started = time.perf_counter()
    for process in [start(command) for command in commands]:
        finish(process)
    return time.perf_counter() - started


def footprint(command: Command, rows: int, folder: Path) -> str:
    time = seconds(["time", "--quiet", "--format", "%M", "--output", folder / "peak", *command])
    peak = int((folder / "peak").read_text()) * 1024
    return f"{time / rows * 1e9:,.0f} ns a row, {peak / 1e6:.0f} MB"


def in_turns(turns: int, *measures: Callable[[], float]) -> list[list[float]]:
    """Takes each measure once a turn, so that a slow spell falls on all of them."""
    rows = [[measure() for measure in measures] for _ in range(turns)]
    return [list(column) for column in zip(*rows, strict=True)]


def ratio(above: Iterable[float], below: Iterable[float]) -> float:
    """The median of the turns' ratios."""
    return statistics.median(a / b for a, b in zip(above, below, strict=True))


def isomorphs(ninebench: Path, corpus: Path, copies: int, out: Path, style: str = "line") -> int:
    """Writes seeded isomorphs of every puzzle in a corpus, and returns how many."""
    flags: Command = ["--count", copies, "--seed", 1, "--format", style, "--out", out]
    output([ninebench, "generate", "-q", "--from", corpus, *flags])
    with out.open("rb") as lines:
        return sum(1 for _ in lines) - (style == "csv")


def expand(ours: Path, corpus: Path, rows: int, file: Path, style: str = "line") -> int:
    copies = math.ceil(rows / isomorphs(ours, corpus, 1, file))
    return isomorphs(ours, corpus, copies, file, style)


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def header(*names: str) -> None:
    print()
    row(*names)
    print("|---" + "|---:" * (len(names) - 1) + "|")
