#!/usr/bin/env python3
"""Tries the regression gate on unchanged code and on code that is really 20% slower.

Needs a C compiler.
"""

import argparse
import json
import subprocess
import tempfile
from pathlib import Path

from harness import ROOT, Command, build_ninebench, output

# The example plug-in, followed by a wait of CONFIG percent of the time that it took.
SLOWED = """
#include <time.h>
#include "plugin.c"

static long long now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000LL + time.tv_nsec;
}

size_t slowed(const char *puzzle, size_t limit, uint32_t percent, char *solution, size_t *guesses) {
    long long started = now();
    size_t found = solve(puzzle, limit, 0, solution, guesses);
    long long until = started + (now() - started) * (100 + percent) / 100;
    while (now() < until) {}
    return found;
}
"""
SIDES = {"base": 0, "unchanged": 0, "slower": 20}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=20)
    parser.add_argument("--runs", type=int, default=20, help="the runs on each side")
    arguments, ours = parser.parse_args(), build_ninebench()
    alarms = {"unchanged": 0, "slower": 0}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        library = folder / "slowed.so"
        compiler = ["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT / 'examples'}", "-xc", "-"]
        subprocess.run([*compiler, "-o", library], input=SLOWED, text=True, check=True)
        bench: Command = [ours, "bench", "-q", ROOT / "datasets/medium.csv", "--threads", 1]
        for _ in range(arguments.trials):
            for run in range(arguments.runs):
                for side, percent in SIDES.items():
                    solver = ["--solvers", "mrv", "--plugin", f"c={library}:slowed:{percent}"]
                    output([*bench, *solver, "--force", "--out", folder / side / str(run)])
            for side in alarms:
                verdict = output([ours, "compare", "--json", folder / "base", folder / side])
                alarms[side] += json.loads(verdict)["regressed"]
    for side, count in alarms.items():
        print(f"{side}: {count} alarms in {arguments.trials} comparisons")


if __name__ == "__main__":
    main()
