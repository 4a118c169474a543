#!/usr/bin/env python3
"""An `--exec` solver for diagonal, jigsaw and Killer puzzles. It shows how the rules arrive."""

import os
import sys
from collections.abc import Iterator

SYMBOLS = ".123456789ABCDEFGHIJKLMNOP"
LIMIT = int(os.environ.get("NINEBENCH_LIMIT", "1"))
RULES = set(os.environ.get("NINEBENCH_RULES", "classic").split(","))
BOX_ROWS, BOX_COLUMNS = map(int, os.environ.get("NINEBENCH_BOX", "3x3").split("x"))
SIDE = BOX_ROWS * BOX_COLUMNS
CELLS = range(SIDE * SIDE)

#: Cells that must differ, and their sum, or 0 if they have none.
Group = tuple[list[int], int]


def cells_by_label(labels: list[int]) -> list[list[int]]:
    """The cells that have the label 1, then those that have 2, and so on."""
    return [[cell for cell in CELLS if labels[cell] == n + 1] for n in range(max(labels))]


def groups_of(fields: dict[str, list[int]]) -> list[Group]:
    places = [divmod(cell, SIDE) for cell in CELLS]
    boxes = [row - row % BOX_ROWS + column // BOX_COLUMNS + 1 for row, column in places]
    maps = [[row + 1 for row, _ in places], [column + 1 for _, column in places]]
    maps.append(fields.get("regions", boxes))
    if "diagonal" in RULES:
        maps.append([int(row == column) for row, column in places])
        maps.append([int(row + column == SIDE - 1) for row, column in places])
    groups = [(cells, 0) for labels in maps for cells in cells_by_label(labels)]
    if "cages" in fields:
        groups += zip(cells_by_label(fields["cages"]), fields["sums"], strict=True)
    return groups


def candidates(grid: list[int], groups: list[Group]) -> set[int]:
    """The digits that an empty cell may hold, if those are its groups."""
    digits = set(range(1, SIDE + 1))
    for cells, total in groups:
        held = [grid[cell] for cell in cells]
        digits -= set(held)
        if total and held.count(0) == 1:
            digits &= {total - sum(held)}
    return digits


def solutions(grid: list[int], groups_at: list[list[Group]]) -> Iterator[str]:
    choices = [(candidates(grid, groups_at[cell]), cell) for cell in CELLS if grid[cell] == 0]
    if not choices:
        sums = (group for groups in groups_at for group in groups if group[1])
        if all(sum(grid[cell] for cell in cells) == total for cells, total in sums):
            yield "".join(SYMBOLS[digit] for digit in grid)
        return
    digits, cell = min(choices, key=lambda choice: len(choice[0]))
    for grid[cell] in digits:
        yield from solutions(grid, groups_at)
    grid[cell] = 0


def main() -> None:
    if unknown := RULES - {"classic", "diagonal", "jigsaw", "killer"}:
        raise SystemExit(f"this solver does not know {' or '.join(unknown)}")
    for line in sys.stdin:
        puzzle, *words = line.split()
        pairs = (word.split("=") for word in words)
        groups = groups_of({name: [int(n) for n in text.split(",") if n] for name, text in pairs})
        groups_at = [[group for group in groups if cell in group[0]] for cell in CELLS]
        search = solutions([SYMBOLS.index(symbol) for symbol in puzzle], groups_at)
        found = [solution for _, solution in zip(range(LIMIT), search, strict=False)]
        print(found[0] if found else "none", f"solutions={len(found)}", flush=True)


if __name__ == "__main__":
    main()
