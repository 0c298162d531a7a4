"""Life in two colours, known as Immigration."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....base.geometry import ORIENTATIONS, Bitmap
from ..circuit import Bit, CircuitBit, CodeBit, Layering
from ..neighbourhood import MOORE
from ..rule import TWO_STATES, Case, Description, Rule, State
from .totalistic import TotalisticRule
from .totalistic.gates import counting_circuit

COLOUR_BLIND = TotalisticRule.of([3], [2, 3])
COMMONER_COLOUR = Case("Colour", "Takes the colour of most parents", bytes([0, 2, 0, 0, 0, 1, 2, 0, 0]), 2)


@dataclass(frozen=True)
class ImmigrationRule(Rule):
    neighbourhood = MOORE
    symmetries = ORIENTATIONS
    fills_empty_space = False
    states = (TWO_STATES[0], State("first colour"), State("second colour"))

    @classmethod
    def parse(cls, spelling: str) -> ImmigrationRule | None:
        return cls() if spelling == "immigration" else None

    def __str__(self) -> str:
        return "Immigration"

    @property
    def layering(self) -> Layering:
        second = CodeBit(1)
        lives, born = lives_and_born()
        return Layering((0, 0b01, 0b11), (lives, second & lives | most_parents(second) & born))

    def next(self, padded: Bitmap) -> Bitmap:
        """Any axes after the first two hold separate boards, which all step at once."""
        own = padded[1:-1, 1:-1]
        alive, seconds = sums_of_nine((padded != 0).view(np.uint8)), sums_of_nine(padded >> np.uint8(1))
        is_three = alive == 3
        survivors = own * (is_three | (alive == 4))
        newborn = (is_three & (own == 0)) * (np.uint8(1) + (seconds >= 2))
        after: Bitmap = survivors | newborn
        return after

    def describe(self) -> Description:
        life, colours = COLOUR_BLIND.describe(), "A newborn takes the colour of most of its three parents."
        return life._replace(
            summary=f"{life.summary} {colours}",
            cases=(*life.cases, COMMONER_COLOUR),
            notation_help="Immigration is written by its name. It is B3/S23 in two colours.",
            update=f"{life.update}; a survivor keeps its colour, and a newborn takes the commoner one",
            compared_with_life=f"The same squares live as in Life, in two colours. {colours}",
        )

    def reason(self, around: Bitmap) -> str:
        why, becomes = COLOUR_BLIND.reason((around != 0).view(np.uint8)), self.next(around)[0, 0]
        is_born = becomes and not around[1, 1]
        return f"{why} Most of them have the {self.states[becomes].name}, so it will too." if is_born else why


def lives_and_born() -> tuple[Bit, Bit]:
    """Under Life, whatever the colours."""
    lives = CircuitBit(counting_circuit(COLOUR_BLIND.birth, COLOUR_BLIND.survival), CodeBit(0))
    return lives, lives & ~CodeBit(0)


def most_parents(layer: CodeBit) -> Bit:
    """Whether two or three of a newborn's parents have that bit. It says nothing of other squares."""
    two_or_three = frozenset({2, 3, 6, 7})  # with counts that cannot occur, for fewer gates
    return CircuitBit(counting_circuit(two_or_three, two_or_three), layer)


def sums_of_nine(padded: Bitmap) -> Bitmap:
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: Bitmap = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums
