#!/usr/bin/env python3
"""Tries ninebench's figures and verdicts where the truth is known. Needs a C compiler.

Run it on an idle machine. All parts together take about half an hour.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from harness import ROOT, Command, build_ninebench, header, in_turns, output, ratio, row, start

LOADS = (0, 1, 2, 4)
VERDICTS = ("passed", "inconclusive", "regressed")
# The planted slowdown waits on the clock, so it needs solves that are long beside reading that.
GATED_PUZZLES = ROOT / "datasets/medium.csv"


@contextmanager
def load(processes: int) -> Iterator[None]:
    """Keeps so many other processes busy."""
    spinners = [start([sys.executable, "-c", "while True: pass"]) for _ in range(processes)]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def machine(is_busy: bool) -> str:
    return "one core busy" if is_busy else "idle"


class Calibration:
    def __init__(self, folder: Path, plugin: str | None, corpus: Path | None, runs: int) -> None:
        self.ninebench, self.folder, self.runs = build_ninebench(), folder, runs
        self.turns = max(1, runs // 9)
        self.ours, self.driver = folder / "calibration.so", folder / "calibration"
        compiler: Command = ["cc", "-O2", ROOT / "scripts/calibration.c"]
        subprocess.run(list(map(str, [*compiler, "-shared", "-fPIC", "-o", self.ours])), check=True)
        subprocess.run(list(map(str, [*compiler, "-ldl", "-o", self.driver])), check=True)
        self.library, self.symbol = (plugin or f"{self.ours}:solve").rsplit(":", 1)
        self.puzzles = folder / "puzzles.txt"
        source: Command = ["--from", corpus, "-n", 1] if corpus else ["--clues", 42, "-n", 20000]
        output([self.ninebench, "generate", "-q", *source, "--out", self.puzzles])

    def bench(self, *flags: str | int | Path, out: str = "run") -> dict[str, str]:
        """The last solver's row of the summary."""
        solvers = [] if "--solvers" in flags else ["--solvers", "none"]
        common: Command = ["-q", *solvers, "--force", "--out", self.folder / out]
        output([self.ninebench, "bench", *common, *flags])
        return self.summary(out)[-1]

    def summary(self, out: str = "run") -> list[dict[str, str]]:
        with (self.folder / out / "summary.csv").open() as summary:
            return list(csv.DictReader(summary))

    def rate(self) -> None:
        """A plug-in's throughput on one thread, against a plain C loop over the same function."""
        header("mode", "C loop, µs a puzzle", "`bench --throughput` ÷ C loop")
        for mode, limit in [("first", 1), ("unique", 2)]:

            def direct(limit: int = limit) -> float:
                loop = [str(self.driver), "loop", self.library, self.symbol, str(limit)]
                with self.puzzles.open() as puzzles:
                    return float(subprocess.check_output(loop, stdin=puzzles))

            def hosted(mode: str = mode) -> float:
                plugin = f"c={self.library}:{self.symbol}"
                flags = ["--throughput", "--threads", "1", "--mode", mode, "--plugin", plugin]
                return float(self.bench(self.puzzles, *flags)["puzzles_per_sec"])

            theirs, ours = in_turns(21, direct, hosted)
            row(mode, f"{1e6 / statistics.median(theirs):.2f}", f"{ratio(ours, theirs):.2f}")

    def twins(self) -> None:
        """One solver under two names, on 3,000 puzzles."""
        program = f"{self.driver} {{}} {self.library} {self.symbol} 0"
        kinds = {
            "plug-in": ["--plugin", f"{self.library}:{self.symbol}"],
            "`--exec` with `ns`": ["--exec", program.format("exec")],
            "`--exec` without": ["--exec", program.format("plain")],
        }
        header("solver", "threads", "machine", f"winners in {self.runs} runs", "median interval")
        for (kind, (flag, solver)), threads, is_busy in product(
            kinds.items(), (1, 2), (False, True)
        ):
            flags = [flag, f"a={solver}", flag, f"b={solver}", "--threads", str(threads)]
            with load(is_busy):
                rows = [self.bench(self.puzzles, "--limit", 3000, *flags) for _ in range(self.runs)]
            ranges = [(float(one["speedup_low"]), float(one["speedup_high"])) for one in rows]
            winners = sum(low > 1 or high < 1 for low, high in ranges)
            width = statistics.median((high / low) ** 0.5 - 1 for low, high in ranges)
            row(kind, threads, machine(is_busy), winners, f"±{width:.1%}")

    def uneven(self) -> None:
        """A slow solver against a quick one, beside other busy processes. The loads take turns."""
        plugin, program = f"{self.ours}:laboured", f"{self.driver} exec {self.ours} laboured"
        easy: Command = [ROOT / "datasets/easy.csv", "--limit", 500]
        races: dict[str, Command] = {
            "`bitmask` over `naive`": [ROOT / "datasets/minimal.csv", "--solvers", "naive,bitmask"],
            "plug-ins, planted 4×": [
                *easy,
                *["--plugin", f"slow={plugin}:4", "--plugin", f"quick={plugin}:1"],
            ],
            "`--exec`, planted 4×": [
                *easy,
                *["--exec", f"slow={program} 4", "--exec", f"quick={program} 1"],
            ],
        }
        header("race", "figure", "idle", *(f"{count} busy ÷ idle" for count in LOADS[1:]))
        for race, flags in races.items():
            turns = [[self.under_load(count, *flags) for count in LOADS] for _ in range(self.turns)]
            for figure, column in [("speed-up", "speedup"), ("total times", "total_time_ratio")]:
                idle, *busy = (
                    [float(one[column]) for one in each] for each in zip(*turns, strict=True)
                )
                changes = (f"{ratio(loaded, idle):.3f}" for loaded in busy)
                row(race, figure, f"{statistics.median(idle):.2f}×", *changes)

    def small(self) -> None:
        """The median time of `propagate` on 25 puzzles beside a plug-in, over a long run's."""
        flags: Command = [GATED_PUZZLES, "--sample", 25, "--solvers", "propagate"]
        flags = [*flags, "--plugin", f"c={self.ours}:solve"]
        header("busy processes", "25 puzzles ÷ 1,000 isomorphs of each")
        for count in LOADS:

            def median_ns(*more: str | int, count: int = count) -> float:
                self.under_load(count, *flags, *more)
                return float(self.summary()[0]["p50_ns"])

            few, many = in_turns(self.turns, median_ns, lambda: median_ns("--shuffle", 1000))
            row(count, f"{ratio(few, many):.2f}")

    def under_load(self, processes: int, *flags: str | int | Path) -> dict[str, str]:
        with load(processes):
            return self.bench(*flags)

    def versions(self, percent: int) -> list[str]:
        return [f"old={self.ours}:slowed:0", f"new={self.ours}:slowed:{percent}"]

    def gate(self) -> None:
        """`bench --gate --threshold 2%`, on unchanged code and on a planted slowdown."""
        header("new version", "machine", *VERDICTS, "median time, s")
        for percent, is_busy in product((0, 5), (False, True)):
            old, new = self.versions(percent)
            flags = ["--plugin", old, "--plugin", new, "--gate", "new", "--threshold", "2%"]
            verdicts, times = Counter[str](), []
            trials = self.runs // 5 if percent or is_busy else self.runs
            with load(is_busy):
                for _ in range(max(1, trials)):
                    started = time.perf_counter()
                    self.bench(GATED_PUZZLES, *flags)
                    times.append(time.perf_counter() - started)
                    run = json.loads((self.folder / "run/run.json").read_text())
                    verdicts[run["gate"]["verdict"]] += 1
            counts = [verdicts[verdict] for verdict in VERDICTS]
            row(changed(percent), machine(is_busy), *counts, f"{statistics.median(times):.1f}")

    def compare(self) -> None:
        """`compare --threshold 1%`, on twenty runs a side that were taken in turns."""
        header("new version", *VERDICTS)
        sides = {"base": 0, "0": 0, "5": 5, "20": 20}
        verdicts = {side: Counter[str]() for side in sides if side != "base"}
        for _ in range(max(1, self.runs // 10)):
            for run, (side, percent) in product(range(20), sides.items()):
                flags = ["--plugin", self.versions(percent)[1], "--threads", "1"]
                self.bench(GATED_PUZZLES, *flags, out=f"{side}/{run}")
            for side, counts in verdicts.items():
                runs = [self.folder / "base", self.folder / side]
                found = output([self.ninebench, "compare", "--json", "--threshold", "1%", *runs])
                counts[json.loads(found)["verdict"]] += 1
        for side, counts in verdicts.items():
            row(changed(sides[side]), *(counts[verdict] for verdict in VERDICTS))

    def default(self) -> None:
        """The wall time of `bench` with no flags, and how often it ends with a warning."""
        header("command", "runs", "median time, s", "runs with a warning")
        times, warned = [], 0
        for _ in range(max(1, self.runs // 5)):
            started = time.perf_counter()
            shown = output([self.ninebench, "bench", "-q", "--force", "--out", self.folder / "run"])
            times.append(time.perf_counter() - started)
            warned += "warning:" in shown
        row("`ninebench bench`", len(times), f"{statistics.median(times):.1f}", warned)


def changed(percent: int) -> str:
    return f"{percent}% slower" if percent else "unchanged"


PARTS = {
    "rate": Calibration.rate,
    "twins": Calibration.twins,
    "uneven": Calibration.uneven,
    "small": Calibration.small,
    "gate": Calibration.gate,
    "compare": Calibration.compare,
    "default": Calibration.default,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, action="append", help="run just this part")
    parser.add_argument("--runs", type=int, default=100, help="the runs behind each count")
    parser.add_argument("--plugin", metavar="LIBRARY:SYMBOL", help="for `rate` and `twins`")
    parser.add_argument("--corpus", type=Path, help="likewise; generated puzzles by default")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        calibration = Calibration(Path(folder), arguments.plugin, arguments.corpus, arguments.runs)
        for part in arguments.only or PARTS:
            PARTS[part](calibration)


if __name__ == "__main__":
    main()
