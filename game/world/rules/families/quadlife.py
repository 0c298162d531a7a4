"""Life in four colours, known as QuadLife."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....base.geometry import ORIENTATIONS, Bitmap
from ..circuit import CodeBit, Layering
from ..neighbourhood import MOORE
from ..rule import TWO_STATES, Case, Description, Rule, State
from .immigration import COLOUR_BLIND, COMMONER_COLOUR, lives_and_born, most_parents, sums_of_nine

_INHERITANCE = "A newborn takes the colour of most of its three parents, or the fourth if they all differ."
_FOURTH_COLOUR = Case("All differ", "Takes the fourth colour", bytes([0, 1, 0, 0, 0, 2, 3, 0, 0]), 4)
# Each colour counts in two bits of its own, which three parents cannot overflow.
_WEIGHTS = np.array([0, 1, 4, 16, 64], np.uint8)
_COUNTS = np.arange(256)[:, None] >> np.arange(0, 8, 2) & 3
_CHILD = (1 + np.where(_COUNTS.max(1) > 1, _COUNTS.argmax(1), _COUNTS.argmin(1))).astype(np.uint8)


@dataclass(frozen=True)
class QuadLifeRule(Rule):
    neighbourhood = MOORE
    symmetries = ORIENTATIONS
    fills_empty_space = False
    states = (TWO_STATES[0], *(State(f"{which} colour") for which in ("first", "second", "third", "fourth")))

    @classmethod
    def parse(cls, spelling: str) -> QuadLifeRule | None:
        return cls() if spelling == "quadlife" else None

    def __str__(self) -> str:
        return "QuadLife"

    @property
    def layering(self) -> Layering:
        """A colour is two bits and their exclusive-or. Each bit of a child is that of the other two votes.

        If two parents agree, the votes are their colour. If all differ, each is the opposite of the fourth's.
        """
        lives, born = lives_and_born()
        colour = [CodeBit(index) for index in (1, 2, 3)]
        votes = [most_parents(layer) for layer in colour]
        low, high = (colour[n] & lives | (votes[1 - n] ^ votes[2]) & born for n in (0, 1))
        return Layering((0, 0b0001, 0b1011, 0b1101, 0b0111), (lives, low, high, low ^ high))

    def next(self, padded: Bitmap) -> Bitmap:
        own, children = padded[1:-1, 1:-1], _CHILD.take(sums_of_nine(_WEIGHTS.take(padded)))
        after: Bitmap = np.where(own, own, children) * COLOUR_BLIND.next((padded != 0).view(np.uint8))
        return after

    def describe(self) -> Description:
        life = COLOUR_BLIND.describe()
        return life._replace(
            summary=f"{life.summary} {_INHERITANCE}",
            cases=(*life.cases, COMMONER_COLOUR, _FOURTH_COLOUR),
            notation_help="QuadLife is written by its name. It is B3/S23 in four colours.",
            update=f"{life.update}; a survivor keeps its colour",
            compared_with_life=f"The same squares live as in Life, in four colours. {_INHERITANCE}",
        )

    def reason(self, around: Bitmap) -> str:
        why, becomes = COLOUR_BLIND.reason((around != 0).view(np.uint8)), self.next(around).item()
        if around[1, 1] or not becomes:
            return why
        has = "Most of them have" if becomes in around else "They all differ, and none has"
        return f"{why} {has} the {self.states[becomes].name}, so it takes that."
