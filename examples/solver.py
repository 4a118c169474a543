#!/usr/bin/env python3
"""A solver for `ninebench bench --exec 'python=python3 examples/solver.py'`, at any size."""

import os
import sys
import time

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
LIMIT = int(os.environ.get("NINEBENCH_LIMIT", "1"))
BOX_ROWS, BOX_COLUMNS = map(int, os.environ.get("NINEBENCH_BOX", "3x3").split("x"))
SIDE = BOX_ROWS * BOX_COLUMNS
ALL_DIGITS = (1 << SIDE + 1) - 2


def units_of(cell: int) -> tuple[int, int, int]:
    """The row, the column and the box of a cell, numbered apart from each other."""
    row, column = divmod(cell, SIDE)
    return row, SIDE + column, 2 * SIDE + row - row % BOX_ROWS + column // BOX_COLUMNS


UNITS = [units_of(cell) for cell in range(SIDE * SIDE)]


class Search:
    """Backtracking that always fills the cell with the fewest candidates."""

    def __init__(self, puzzle: str) -> None:
        self.cells = [0] * len(puzzle)
        self.used = [0] * (3 * SIDE)
        self.solutions: list[str] = []
        self.calls = 0
        for cell, symbol in enumerate(puzzle):
            if symbol != ".":
                self.toggle(cell, SYMBOLS.index(symbol))

    def toggle(self, cell: int, digit: int) -> None:
        self.cells[cell] ^= digit
        for unit in UNITS[cell]:
            self.used[unit] ^= 1 << digit

    def candidates(self, cell: int) -> int:
        row, column, box = UNITS[cell]
        return ALL_DIGITS & ~(self.used[row] | self.used[column] | self.used[box])

    def run(self) -> None:
        self.calls += 1
        blanks = [cell for cell, digit in enumerate(self.cells) if digit == 0]
        if not blanks:
            self.solutions.append("".join(SYMBOLS[digit] for digit in self.cells))
            return
        cell = min(blanks, key=lambda blank: self.candidates(blank).bit_count())
        candidates = self.candidates(cell)
        for digit in range(1, SIDE + 1):
            if candidates >> digit & 1 and len(self.solutions) < LIMIT:
                self.toggle(cell, digit)
                self.run()
                self.toggle(cell, digit)


def main() -> None:
    for line in sys.stdin:
        started = time.perf_counter_ns()
        search = Search(line.strip())
        search.run()
        ns = time.perf_counter_ns() - started
        answer = search.solutions[0] if search.solutions else "none"
        # Without the flush, the answer would wait in a buffer while ninebench waits for it.
        print(
            f"{answer} ns={ns} calls={search.calls} solutions={len(search.solutions)}", flush=True
        )


if __name__ == "__main__":
    main()
