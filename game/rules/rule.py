"""A rule as a value."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

NEIGHBOUR_COUNTS = range(9)


@dataclass(frozen=True)
class TotalisticRule:
    """The numbers of live neighbours with which an empty square is born and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    @classmethod
    def of(cls, birth: Iterable[int], survival: Iterable[int]) -> TotalisticRule:
        return cls(frozenset(birth), frozenset(survival))

    def lives(self, alive: bool, neighbours: int) -> bool:
        return neighbours in (self.survival if alive else self.birth)

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}"


@dataclass(frozen=True)
class ElementaryRule:
    """One of the 256 one-dimensional rules, by Wolfram's number."""

    number: int

    def lives(self, left: bool, centre: bool, right: bool) -> bool:
        return bool(self.number >> (4 * left + 2 * centre + right) & 1)

    def __str__(self) -> str:
        return f"W{self.number}"


Rule = TotalisticRule | ElementaryRule

LIFE = TotalisticRule.of([3], [2, 3])
HIGHLIFE = TotalisticRule.of([3, 6], [2, 3])
