"""Life in two colours (Immigration) and in four (QuadLife)."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from ....base.geometry import ORIENTATIONS, Bitmap
from ..circuit import Bit, CircuitBit, CodeBit, Layering
from ..neighbourhood import MOORE
from ..rule import TWO_STATES, Case, Description, Rule, State
from .totalistic import CONWAY, counting_circuit

_MAJORITY_COLOUR = Case("Colour", "Takes the colour of most parents", bytes([0, 2, 0, 0, 0, 1, 2, 0, 0]), 2)


@dataclass(frozen=True)
class ImmigrationRule(Rule):
    neighbourhood = MOORE
    symmetries = ORIENTATIONS
    fills_empty_space = False
    has_prebuilt_layering = True
    states = (TWO_STATES[0], State("first colour"), State("second colour"))

    @classmethod
    def parse(cls, notation: str) -> ImmigrationRule | None:
        return cls() if notation == "immigration" else None

    def __str__(self) -> str:
        return "Immigration"

    @property
    def equivalent_table(self) -> str:
        return _table(self)

    @property
    def layering(self) -> Layering:
        second = CodeBit(1)
        lives, born = _lives_and_born()
        next_second = second & lives | _majority_of_parents(second) & born
        return Layering((0, 0b01, 0b11), (lives, next_second), (1, 1))

    def next(self, padded: Bitmap) -> Bitmap:
        """Step the cells. Any axes after the first two hold separate boards, which all step at once."""
        current = padded[1:-1, 1:-1]
        alive = _sums_of_nine((padded != 0).view(np.uint8))
        second_colours = _sums_of_nine(padded >> np.uint8(1))
        is_three = alive == 3
        survivors = current * (is_three | (alive == 4))
        newborn = (is_three & (current == 0)) * (np.uint8(1) + (second_colours >= 2))
        after: Bitmap = survivors | newborn
        return after

    def describe(self) -> Description:
        life, colours = CONWAY.describe(), "A newborn takes the colour of most of its three parents."
        return life._replace(
            summary=f"{life.summary} {colours}",
            cases=(*life.cases, _MAJORITY_COLOUR),
            notation_help="Immigration is written by its name. It is B3/S23 in two colours.",
            update=f"{life.update}; a survivor keeps its colour, and a newborn takes the commoner one",
            compared_with_life=f"The same squares live as in Life, in two colours. {colours}",
        )

    def reason(self, around: Bitmap) -> str:
        why, becomes = CONWAY.reason((around != 0).view(np.uint8)), self.next(around)[0, 0]
        is_born = becomes and not around[1, 1]
        return f"{why} Most of them have the {self.states[becomes].name}, so it will too." if is_born else why


def _table(rule: Rule, *more_births: str) -> str:
    """Return the rule as a Golly table. Saved files are recognised by this text, so it must not change."""
    states = [str(state) for state in range(len(rule.states))]
    lines = [f"@RULE {rule}", "@TABLE", f"n_states:{len(states)}", "neighborhood:Moore", "symmetries:permute"]
    lines += [f"var {name}={{{','.join(states)}}}" for name in "abcdefgh"]
    lines += [f"var {name}={{{','.join(states[1:])}}}" for name in "pqrs"]
    lines += ["0,p,p,q,0,0,0,0,0,p", *more_births]
    return "\n".join([*lines, "p,q,r,0,0,0,0,0,0,p", "p,q,r,s,0,0,0,0,0,p", "p,a,b,c,d,e,f,g,h,0", ""])


def _lives_and_born() -> tuple[Bit, Bit]:
    """Return formulas for whether a cell lives and whether it is born, under Life and ignoring colours."""
    lives = CircuitBit(counting_circuit(CONWAY.birth, CONWAY.survival), CodeBit(0))
    return lives, lives & ~CodeBit(0)


def _majority_of_parents(layer: CodeBit) -> Bit:
    """Return a formula for whether most of a newborn's parents have that bit. It suits no other cell."""
    two_or_three = frozenset({2, 3, 6, 7})  # 6 and 7 cannot occur, and including them saves gates.
    return CircuitBit(counting_circuit(two_or_three, two_or_three), layer)


def _sums_of_nine(padded: Bitmap) -> Bitmap:
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    sums: Bitmap = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    return sums


_INHERITANCE = "A newborn takes the colour of most of its three parents, or the fourth if they all differ."
_FOURTH_COLOUR = Case("All differ", "Takes the fourth colour", bytes([0, 1, 0, 0, 0, 2, 3, 0, 0]), 4)
_FOURTH_COLOURS = (("1,2,3", 4), ("1,2,4", 3), ("1,3,4", 2), ("2,3,4", 1))
# Each colour is counted in two bits of its own, which three parents cannot overflow.
# `_CHILD_COLOUR` maps the sum of the parents' weights to the newborn's colour.
_WEIGHTS = np.array([0, 1, 4, 16, 64], np.uint8)
_COUNTS = np.arange(256)[:, None] >> np.arange(0, 8, 2) & 3
_CHILD_COLOUR = (1 + np.where(_COUNTS.max(1) > 1, _COUNTS.argmax(1), _COUNTS.argmin(1))).astype(np.uint8)


@dataclass(frozen=True)
class QuadLifeRule(Rule):
    neighbourhood = MOORE
    symmetries = ORIENTATIONS
    fills_empty_space = False
    has_prebuilt_layering = True
    states = (TWO_STATES[0], *(State(f"{which} colour") for which in ("first", "second", "third", "fourth")))

    @classmethod
    def parse(cls, notation: str) -> QuadLifeRule | None:
        return cls() if notation == "quadlife" else None

    def __str__(self) -> str:
        return "QuadLife"

    @property
    def equivalent_table(self) -> str:
        return _table(self, *(f"0,{parents},0,0,0,0,0,{child}" for parents, child in _FOURTH_COLOURS))

    @property
    def layering(self) -> Layering:
        """A colour is stored as two bits and their exclusive-or, and the parents vote on each of the three.

        Each bit of a child is the exclusive-or of the other two votes. If two parents agree, the votes are
        their colour. If all differ, each vote is the opposite of the fourth colour's bit.
        """
        lives, born = _lives_and_born()
        colour = [CodeBit(index) for index in (1, 2, 3)]
        votes = [_majority_of_parents(layer) for layer in colour]
        low, high = (colour[n] & lives | (votes[1 - n] ^ votes[2]) & born for n in (0, 1))
        return Layering((0, 0b0001, 0b1011, 0b1101, 0b0111), (lives, low, high, low ^ high), (1, 1, 2, 0))

    def next(self, padded: Bitmap) -> Bitmap:
        current, children = padded[1:-1, 1:-1], _CHILD_COLOUR.take(_sums_of_nine(_WEIGHTS.take(padded)))
        after: Bitmap = np.where(current, current, children) * CONWAY.next((padded != 0).view(np.uint8))
        return after

    def describe(self) -> Description:
        life = CONWAY.describe()
        return life._replace(
            summary=f"{life.summary} {_INHERITANCE}",
            cases=(*life.cases, _MAJORITY_COLOUR, _FOURTH_COLOUR),
            notation_help="QuadLife is written by its name. It is B3/S23 in four colours.",
            update=f"{life.update}; a survivor keeps its colour",
            compared_with_life=f"The same squares live as in Life, in four colours. {_INHERITANCE}",
        )

    def reason(self, around: Bitmap) -> str:
        why, becomes = CONWAY.reason((around != 0).view(np.uint8)), self.next(around).item()
        if around[1, 1] or not becomes:
            return why
        opening = "Most of them have" if becomes in around else "They all differ, and none has"
        return f"{why} {opening} the {self.states[becomes].name}, so it takes that."
