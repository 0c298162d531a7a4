"""The 256 elementary (one-dimensional) rules, by Wolfram's number. Written W110."""

from __future__ import annotations

import operator
import re
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np

from ....base.errors import LifeglowError
from ....base.geometry import MIRRORED, UPRIGHT, Bitmap, Orientation
from ..neighbourhood import ROW
from ..rule import Case, Description, Rule, Switch
from .wording import births_and_survivals

_ONE_ROW = "One row, not a grid: 2 neighbours, not 8, and the rows above are its past."
# Each key is a truth table. From the lowest, its bits are for no live neighbour, right, left and both.
_CONDITIONS = {
    0b0001: "neither neighbour is alive",
    0b0010: "only its right neighbour is alive",
    0b0011: "its left neighbour is empty",
    0b0100: "only its left neighbour is alive",
    0b0101: "its right neighbour is empty",
    0b0110: "exactly one of its two neighbours is alive",
    0b0111: "at least one of its two neighbours is empty",
    0b1000: "both its neighbours are alive",
    0b1001: "its neighbours are both alive or both empty",
    0b1010: "its right neighbour is alive",
    0b1011: "its left neighbour is empty or its right one is alive",
    0b1100: "its left neighbour is alive",
    0b1101: "its left neighbour is alive or its right one is empty",
    0b1110: "at least one of its two neighbours is alive",
}


@dataclass(frozen=True)
class ElementaryRule(Rule):
    number: int

    neighbourhood = ROW

    @classmethod
    def parse(cls, notation: str) -> ElementaryRule | None:
        match = re.fullmatch(r"(?:w|rule)(-?[0-9]{1,200})", notation)
        if match and not 0 <= int(match[1]) <= 255:
            raise LifeglowError("one-dimensional rules go from W0 to W255")
        return cls(int(match[1])) if match else None

    def __str__(self) -> str:
        return f"W{self.number}"

    @property
    def title(self) -> str:
        return f"Rule {self.number}"

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        is_symmetric = all(
            self.lives(True, own, False) == self.lives(False, own, True) for own in (False, True)
        )
        return (UPRIGHT, MIRRORED) if is_symmetric else (UPRIGHT,)

    @property
    def fills_empty_space(self) -> bool:
        return self.lives(False, False, False)

    def lives(self, left: bool, centre: bool, right: bool) -> bool:
        return bool(self.number >> (4 * left + 2 * centre + right) & 1)

    def next(self, padded: Bitmap) -> Bitmap:
        rows = padded[1:-1]
        cases = 4 * rows[:, :-2] + 2 * rows[:, 1:-1] + rows[:, 2:]
        return (np.uint8(self.number) >> cases & 1).astype(np.uint8)

    def describe(self) -> Description:
        is_symmetric = MIRRORED in self.symmetries
        sides = (
            "As in Life, left and right count alike."
            if is_symmetric
            else "Unlike Life, it tells left from right."
        )
        return Description(
            summary=births_and_survivals(self._condition(alive=False), self._condition(alive=True)),
            cases=tuple(map(self._case, range(7, -1, -1))),
            looks_at="Three squares of the newest row: left, centre (itself) and right.",
            update=f"next = {_formulas()[self.number]}",
            compared_with_life=f"{_ONE_ROW} {sides}",
            notation_help=f"{self} is Wolfram’s numbering: its 8 outcomes, in binary, make {self.number}.",
        )

    def reason(self, around: Bitmap) -> str:
        seen = ", ".join(self.states[cell].name for cell in around[1])
        return f"It sees {seen}. This rule turns that into {self.states[self.next(around).item()].name}."

    def switches(self) -> tuple[Switch, ...]:
        def switch(bit: int) -> Switch:
            case, flipped = self._case(bit), ElementaryRule(self.number ^ 1 << bit)
            tip = f"Flip this to get {flipped.title}"
            return Switch(case.name, tip, case.becomes == 1, flipped, case=case)

        return tuple(map(switch, range(7, -1, -1)))

    def _case(self, bit: int) -> Case:
        alive = frozenset((dx, 0) for dx in (-1, 0, 1) if bit >> 1 - dx & 1)
        return Case.of(f"case {bit}", "", alive, bool(self.number >> bit & 1))

    def _condition(self, alive: bool) -> str | bool:
        table = sum(self.lives(bool(sides & 2), alive, bool(sides & 1)) << sides for sides in range(4))
        return _CONDITIONS.get(table, bool(table))


_OPERATORS = {"and": operator.and_, "or": operator.or_, "xor": operator.xor}


class _Formula(NamedTuple):
    number: int  # This is the Wolfram number of the rule that it computes, which is also its truth table.
    text: str
    join: str = ""  # This is its outermost operator.

    def as_operand(self, join: str) -> str:
        """Return the text as an operand of that operator, in brackets if it needs them."""
        return self.text if self.join in ("", join) else f"({self.text})"


@cache
def _formulas() -> dict[int, str]:
    """Return a short formula for every rule, such as "left xor (centre or right)".

    Shorter formulas are combined in order of their length in words. None relies on precedence.
    """
    inputs = [_Formula(0b11110000, "left"), _Formula(0b11001100, "centre"), _Formula(0b10101010, "right")]
    found = {0: "0", 255: "1"} | {cell.number: cell.text for cell in inputs}
    by_length = [[], inputs]
    while len(found) < 256:
        length, new = len(by_length), []
        for first_length in range(1, length - 1):
            for a, b in product(by_length[first_length], by_length[length - 1 - first_length]):
                for join, combine in _OPERATORS.items():
                    if (number := combine(a.number, b.number)) not in found:
                        found[number] = f"{a.as_operand(join)} {join} {b.as_operand(join)}"
                        new.append(_Formula(number, found[number], join))
        for inner in by_length[-1]:
            if (number := inner.number ^ 255) not in found:
                found[number] = f"not {inner.as_operand('not')}"
                new.append(_Formula(number, found[number], "not"))
        by_length.append(new)
    return found
