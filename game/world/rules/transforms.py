"""The ways in which an object can lie and still be the same object."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from ...base.geometry import Point, Transform
from .rule import Rule
from .truth_table import TruthTable, alive_in, entry_of


class _HexagonalTurn(NamedTuple):
    """Most of these shear the squares that stand for hexagons, so they cannot turn a bitmap."""

    is_mirrored: bool
    sixths: int

    def apply_to_points(self, points: Iterable[Point]) -> list[Point]:
        turned = [(y, x) if self.is_mirrored else (x, y) for x, y in points]
        for _ in range(self.sixths):
            turned = [(x - y, x) for x, y in turned]
        return turned


@lru_cache(maxsize=64)
def transforms_of(rule: Rule) -> tuple[Transform, ...]:
    """The rule's symmetries: up to eight on squares, and up to twelve on hexagons."""
    if not rule.neighbourhood.is_hexagonal or (table := rule.truth_table) is None:
        return rule.symmetries
    seen = entry_of([(0, 0), *rule.neighbourhood.offsets])
    cases = [entry for entry in range(512) if not entry & ~seen]
    ways = (_HexagonalTurn(*each) for each in product((False, True), range(6)))
    return tuple(way for way in ways if _keeps(table, cases, way))


def _keeps(table: TruthTable, cases: list[int], way: Transform) -> bool:
    return all(table[entry] == table[entry_of(way.apply_to_points(alive_in(entry)))] for entry in cases)
