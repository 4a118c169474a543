"""Further rules for puzzles in memory."""

from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias, TypedDict

import numpy as np

from ninebench._batch import Batch, as_utf8, check_aligned, content

Rules: TypeAlias = str | Iterable[str] | None


class Variant(TypedDict, total=False):
    """The rules beyond rows, columns and boxes.

    `rules` names those that all puzzles share, such as "diagonal". Each of the others is one string
    for all puzzles, or has a string or a list of numbers for each puzzle.
    """

    rules: Rules
    regions: Any
    cages: Any
    sums: Any


def rule_names(rules: Rules) -> str | None:
    if rules is None or isinstance(rules, str):
        return rules
    if not isinstance(rules, Iterable):
        raise ValueError(f"rules is {rules!r}, not names such as 'diagonal'")
    return ",".join(map(str, rules)) or None


def under(batch: Batch, variant: Mapping[str, Any]) -> Batch:
    """Puts the puzzles under the rules that a function's keywords give."""
    for name in variant.keys() - Variant.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
    regions, cages, sums = (
        _for_each_puzzle(name, variant.get(name), batch) for name in ("regions", "cages", "sums")
    )
    if (cages is None) != (sums is None):
        raise ValueError("a Killer puzzle needs both cages and sums")
    pairs = None if cages is None or sums is None else list(zip(cages, sums, strict=True))
    batch.variant = {"rules": rule_names(variant.get("rules")), "regions": regions, "cages": pairs}
    return batch


def _for_each_puzzle(name: str, given: Any, batch: Batch) -> list[str] | None:
    if given is None:
        return None
    if batch.is_single or isinstance(given, str):
        return [_as_text(given)] * len(batch.rows)
    check_aligned(batch.given, given)
    texts = [_as_text(one) for one in content(given)]
    if len(texts) != len(batch.rows):
        raise ValueError(f"there are {len(batch.rows)} puzzles, but {name} has {len(texts)} items")
    return texts


def _as_text(given: Any) -> str:
    return as_utf8(given if isinstance(given, str) else " ".join(map(str, np.ravel(given))))
