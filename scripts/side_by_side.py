#!/usr/bin/env python3
"""Races ninebench against the `sudoku` crate and any plug-ins: one thread, in turns."""

import argparse
import json
import math
import shlex
import statistics
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import (
    Command,
    build_ninebench,
    build_peer,
    header,
    in_turns,
    isomorphs,
    output,
    ratio,
    row,
    seconds,
)

# Enough isomorphs are made to keep the peer busy for about this long.
PEER_SECONDS = 1.5


def each(times: list[float], puzzles: int) -> str:
    return f"{statistics.median(times) / puzzles * 1e6:.3g}"


@dataclass
class Field:
    """Who races, and on what."""

    ours: Path
    crate: Path
    plugins: list[str]
    older: Path | None
    file: Path
    turns: int

    def validate(self, program: Path) -> Command:
        return [program, "validate", self.file, "--threads", 1, "-q", "--json"]

    def solving(self, *solvers: str | int) -> list[float]:
        """The seconds that `bench` finds each solver to take, without any reading."""
        out: Command = ["--out", self.file.with_name("run"), "--force", "--json", "-q"]
        flags: Command = ["--threads", 1, "--mode", "unique", *solvers, *out]
        run = json.loads(output([self.ours, "bench", self.file, *flags]))
        results = run["datasets"][0]["results"]
        if any(result["outcomes"]["wrong"] or result["unfinished"] for result in results):
            raise SystemExit(f"{solvers} did not solve every puzzle")
        return [result["repeat_ns"][0] / 1e9 for result in results]

    def plugin(self, plugin: str) -> float:
        return self.solving("--solvers", "none", "--plugin", plugin)[0]

    def fill(self, corpus: Path) -> int:
        """Writes isomorphs, and returns how many. The crate has to agree on their statuses."""
        copies, puzzles = 1, isomorphs(self.ours, corpus, 1, self.file)
        while (time := seconds([self.crate, "validate", self.file])) < PEER_SECONDS * 0.8:
            copies = math.ceil(copies * PEER_SECONDS / time)
            puzzles = isomorphs(self.ours, corpus, copies, self.file)
        found = json.loads(output(self.validate(self.ours)))
        expected = json.loads(output([self.crate, "validate", self.file]))
        found["none"] = found["unsolvable"] + found["conflict"]
        if any(found[key] != expected[key] for key in ("none", "unique", "multiple")):
            raise SystemExit(f"{corpus}: the counts differ: {found} against {expected}")
        return puzzles


def validate(field: Field, corpora: list[Path]) -> None:
    names = ["`sudoku` crate", *(plugin.split("=")[0] for plugin in field.plugins)]
    gains = ["over the best peer", *(["over the older build"] if field.older else [])]
    header("corpus", "puzzles", *(f"{name}, µs" for name in [*names, "`validate`"]), *gains)
    ratios: list[list[float]] = []
    for corpus in corpora:
        puzzles = field.fill(corpus)
        builds = [field.ours, *([field.older] if field.older else [])]
        times = in_turns(
            field.turns,
            partial(seconds, [field.crate, "validate", field.file]),
            *(partial(field.plugin, plugin) for plugin in field.plugins),
            *(partial(seconds, field.validate(build)) for build in builds),
        )
        peers, (ours, *older) = times[: len(names)], times[len(names) :]
        ratios.append([min(ratio(peer, ours) for peer in peers), *(ratio(o, ours) for o in older)])
        cells = [each(column, puzzles) for column in [*peers, ours]]
        row(corpus.stem, f"{puzzles:,}", *cells, *(f"{gain:.3g}×" for gain in ratios[-1]))
    means = (statistics.geometric_mean(column) for column in zip(*ratios, strict=True))
    row("geometric mean", *[""] * (len(names) + 2), *(f"{mean:.3g}×" for mean in means))


def propagate(field: Field, corpora: list[Path]) -> None:
    header("corpus", *(f"`propagate` over {plugin.split('=')[0]}" for plugin in field.plugins))
    flags = [word for plugin in field.plugins for word in ("--plugin", plugin)]
    for corpus in corpora:
        field.fill(corpus)
        ours, *peers = field.solving("--solvers", "propagate", *flags)
        row(corpus.stem, *(f"{peer / ours:.2f}×" for peer in peers))


def dedupe(field: Field, corpora: list[Path]) -> None:
    ours, peer, file = field.ours, field.crate, field.file
    header("corpus", "puzzles", "peer, µs", "`dedupe`, µs", "speed-up")
    for corpus in corpora:
        puzzles = isomorphs(ours, corpus, 1, file)
        theirs: Command = [peer, "canonical", file]
        mine: Command = [ours, "dedupe", file, "--threads", 1, "-q", "--json"]
        if json.loads(output(mine))["classes"] != json.loads(output(theirs))["classes"]:
            raise SystemExit(f"{corpus}: the numbers of classes differ")
        base, fast = in_turns(field.turns, partial(seconds, theirs), partial(seconds, mine))
        times = each(base, puzzles), each(fast, puzzles)
        row(corpus.stem, f"{puzzles:,}", *times, f"{ratio(base, fast):.0f}×")


def count(field: Field, corpora: list[Path], counters: list[str]) -> None:
    """Counts every solution of the files as they are. Each peer has to agree on every count."""
    peers: dict[str, Command] = {"`sudoku` crate": [field.crate, "count"]}
    peers |= {name: shlex.split(words) for name, words in (c.split("=", 1) for c in counters)}
    rates = (f"{name}, million a second" for name in [*peers, "`analyze`"])
    header("corpus", "puzzles", "solutions", *rates, "over the best peer", "two threads ÷ one")
    for corpus in corpora:
        puzzles = isomorphs(field.ours, corpus, 1, field.file)
        flags: Command = ["--add", "solutions", "--max-solutions", 10**12, "-q"]
        ours = [[field.ours, "analyze", field.file, *flags, "--threads", n] for n in (1, 2)]
        theirs = [[*command, field.file] for command in peers.values()]
        counts = [line.split(",")[-1] for line in output(ours[1]).splitlines()[1:]]
        if any(output(command).split() != counts for command in theirs):
            raise SystemExit(f"{corpus}: the counts differ")
        *times, one, two = in_turns(field.turns, *(partial(seconds, c) for c in theirs + ours))
        total, gain = sum(map(int, counts)), min(ratio(peer, one) for peer in times)
        cells = [f"{total / statistics.median(column) / 1e6:.3g}" for column in [*times, one]]
        gains = f"{gain:.3g}×", f"{ratio(one, two):.3g}×"
        row(corpus.stem, f"{puzzles:,}", f"{total:,}", *cells, *gains)


def small(field: Field, corpora: list[Path], older: Path) -> None:
    """A process this short is mostly noise, so it gets twenty times the turns."""
    sizes = 100, 1000
    header("corpus", *(f"{size:,} puzzles, over the older build" for size in sizes))
    for corpus in corpora:
        isomorphs(field.ours, corpus, 1, field.file)
        lines, gains = field.file.read_text().splitlines(keepends=True), []
        for size in sizes:
            field.file.write_text("".join(lines[:size]))
            builds = (partial(seconds, field.validate(build)) for build in (older, field.ours))
            gains.append(ratio(*in_turns(20 * field.turns, *builds)))
        row(corpus.stem, *(f"{gain:.3g}×" for gain in gains))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="+", type=Path, help="files of 9x9 puzzles")
    parser.add_argument(
        "--plugin",
        action="append",
        default=[],
        metavar="NAME=LIBRARY:SYMBOL",
        help="a further peer that you have built, as `ninebench bench` takes it",
    )
    parser.add_argument("--older", type=Path, help="another build of ninebench to race")
    jobs = parser.add_mutually_exclusive_group()
    jobs.add_argument("--dedupe", action="store_true", help="race canonical forms instead")
    jobs.add_argument("--propagate", action="store_true", help="race the plug-ins puzzle by puzzle")
    jobs.add_argument("--count", action="store_true", help="race counts of all solutions instead")
    jobs.add_argument("--small", action="store_true", help="race the older build on small files")
    parser.add_argument(
        "--counter",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="for --count, a further peer that prints a count for each puzzle of the file given it",
    )
    parser.add_argument("--turns", type=int, default=5)
    given = parser.parse_args()
    if given.propagate and not given.plugin:
        parser.error("--propagate needs a --plugin")
    if given.small and not given.older:
        parser.error("--small needs --older")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "puzzles.txt"
        field = Field(build_ninebench(), build_peer(), given.plugin, given.older, file, given.turns)
        if given.count:
            count(field, given.corpora, given.counter)
        elif given.small:
            small(field, given.corpora, given.older)
        else:
            job = dedupe if given.dedupe else propagate if given.propagate else validate
            job(field, given.corpora)


if __name__ == "__main__":
    main()
