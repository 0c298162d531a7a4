"""Life and its like: only the number of live neighbours matters. Written B3/S23."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import Bitmap
from ....base.orientation import ORIENTATIONS
from ...circuit import Circuit
from ...neighbourhood import MOORE
from ...rule import Description, Rule, Switch
from . import words
from .gates import counting_circuit

_SPELLINGS = (
    r"b(?P<birth>[0-9]*)[/_]?s(?P<survival>[0-9]*)",
    r"s(?P<survival>[0-9]*)[/_]?b(?P<birth>[0-9]*)",
    r"(?P<survival>[0-9]*)/(?P<birth>[0-9]*)",
)


@dataclass(frozen=True)
class TotalisticRule(Rule):
    """The numbers of live neighbours with which an empty square is born and a live one survives."""

    birth: frozenset[int]
    survival: frozenset[int]

    neighbourhood = MOORE
    symmetries = ORIENTATIONS

    @classmethod
    def of(cls, birth: Iterable[int], survival: Iterable[int]) -> TotalisticRule:
        return cls(frozenset(birth), frozenset(survival))

    @classmethod
    def parse(cls, spelling: str) -> TotalisticRule | None:
        for expression in _SPELLINGS:
            if match := re.fullmatch(expression, spelling):
                return cls(_counts(match["birth"]), _counts(match["survival"]))
        return None

    def __str__(self) -> str:
        birth, survival = ("".join(map(str, sorted(counts))) for counts in (self.birth, self.survival))
        return f"B{birth}/S{survival}"

    @property
    def fills_empty_space(self) -> bool:
        return 0 in self.birth

    @property
    def circuit(self) -> Circuit:
        return counting_circuit(self.birth, self.survival)

    def lives(self, alive: bool, neighbours: int) -> bool:
        return neighbours in (self.survival if alive else self.birth)

    def next(self, padded: Bitmap) -> Bitmap:
        columns = padded[:-2] + padded[1:-1] + padded[2:]
        cases = columns[:, :-2] + columns[:, 1:-1] + columns[:, 2:] + padded[1:-1, 1:-1] * np.uint8(8)
        return np.frombuffer(cases.tobytes().translate(self._table), np.uint8).reshape(cases.shape)

    def describe(self) -> Description:
        return words.description(self.birth, self.survival)

    def reason(self, around: Bitmap) -> str:
        alive = bool(around[1, 1])
        return words.reason(self.birth, self.survival, alive, int(around.sum()) - alive)

    def switches(self) -> tuple[Switch, ...]:
        def switch(row: str, count: int, is_on: bool, flipped: Rule) -> Switch:
            tip = f"{row} {words.neighbours_in_words([count])}: {'on' if is_on else 'off'}"
            return Switch(f"{row} {count}", tip, is_on, flipped, row, str(count))

        birth, survival, counts = self.birth, self.survival, words.NEIGHBOUR_COUNTS
        return (
            *(switch("Born with", n, n in birth, self.of(birth ^ {n}, survival)) for n in counts),
            *(switch("Survives with", n, n in survival, self.of(birth, survival ^ {n})) for n in counts),
        )

    @cached_property
    def _table(self) -> bytes:
        """By the number of live neighbours, plus 9 for a live square."""
        return bytes(self.lives(case >= 9, case % 9) for case in range(18)).ljust(256, b"\0")


def _counts(digits: str) -> frozenset[int]:
    if "9" in digits:
        raise LifeglowError("it has a 9, and a square has only 8 neighbours")
    for digit in digits:
        if digits.count(digit) > 1:
            raise LifeglowError(f"it has {digit} twice in one list")
    return frozenset(map(int, digits))
