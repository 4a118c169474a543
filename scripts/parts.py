#!/usr/bin/env python3
"""Times a call of each solver made of parts, against a call of the textbook solver it extends."""

import json
import statistics
import tempfile

from harness import ROOT, build_ninebench, header, output, ratio, row

TURNS = 7
#: Each solver, and the one that it is set against.
RIVALS = {
    "forward": "bitmask",
    "lcv": "bitmask",
    "arc": "bitmask",
    "random+restarts": "bitmask",
    "mrv+forward": "mrv",
    "mrv+degree": "mrv",
    "mrv+degree+lcv+arc": "mrv",
}


def nanoseconds_a_call(folder: str) -> dict[str, float]:
    solvers = ",".join(["bitmask", "mrv", *RIVALS])
    race = ["--solvers", solvers, "--max-calls", "100000", "--threads", "1"]
    corpus, saving = ROOT / "datasets/hard.csv", ["--out", folder, "--force"]
    run = json.loads(output([build_ninebench(), "bench", corpus, "-q", "--json", *race, *saving]))
    totals = {
        result["solver"]: [
            sum(part["sum"] for part in result[metric].values()) for metric in ("time_ns", "calls")
        ]
        for result in run["datasets"][0]["results"]
    }
    return {solver: time / calls for solver, (time, calls) in totals.items()}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        turns = [nanoseconds_a_call(folder) for _ in range(TURNS)]
    header("solver", "ns a call", "set against", "its ns a call", "ratio")
    for solver, rival in RIVALS.items():
        ours, theirs = ([turn[name] for turn in turns] for name in (solver, rival))
        times = [f"{statistics.median(own):.1f}" for own in (ours, theirs)]
        row(f"`{solver}`", times[0], f"`{rival}`", times[1], f"{ratio(ours, theirs):.2f}")


if __name__ == "__main__":
    main()
