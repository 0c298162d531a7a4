"""The rules that the engines run in place of a B0 rule. `background.py` makes them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...base.geometry import Bitmap
from .circuit import CircuitBit, CodeBit, Layering
from .rule import Description, Rule, State
from .truth_table import TruthTable
from .with_base import RuleWithBase


@dataclass(frozen=True)
class DerivedRule(RuleWithBase):
    """A rule that is made from another for the engines. It has no notation, and is never stored."""

    fills_empty_space = False

    @classmethod
    def parse(cls, notation: str) -> None:
        return None

    @property
    def suits_every_grid(self) -> bool:
        return self.base.suits_every_grid

    def describe(self) -> Description:
        return self.base.describe()

    def reason(self, around: Bitmap) -> str:
        return self.base.reason(around)


@dataclass(frozen=True)
class Phase(DerivedRule):
    """One step of a two-state rule, from one state of the background to the next."""

    before: int
    after: int

    def __str__(self) -> str:
        return f"{self.base} on a {'lit' if self.before else 'dark'} background"

    @cached_property
    def truth_table(self) -> TruthTable | None:
        if (table := self.base.truth_table) is None:
            return None
        return bytes(outcome ^ self.after for outcome in (table[::-1] if self.before else table))

    def next(self, padded: Bitmap) -> Bitmap:
        return self.base.next(padded ^ np.uint8(self.before)) ^ np.uint8(self.after)

    def reason(self, around: Bitmap) -> str:
        now = "The background is lit, so blank squares are alive and drawn ones are empty. " * self.before
        then = "stays lit" if self.before == self.after else "lights up" if self.after else "goes dark"
        shown = "drawn" if self.next(around).item() else "blank"
        why = self.base.reason(around ^ np.uint8(self.before))
        return f"{now}{why} The background {then}, so this square will be {shown}."


@dataclass(frozen=True)
class Alternation(DerivedRule):
    """Two rules in turn. The low states step by `base` into the high ones, which step back by `odd`.

    The rule does not depend on the generation, so HashLife and the search for cycles work as for any other.
    """

    odd: Rule

    def __str__(self) -> str:
        return f"{self.base}, alternating"

    @cached_property
    def states(self) -> tuple[State, ...]:
        return self.base.states + self.odd.states[1:]

    @property
    def layering(self) -> Layering | None:
        if not ((even := self.base.circuit) and (odd := self.odd.circuit)):
            return None
        low, high = CircuitBit(odd, CodeBit(2)), CircuitBit(even, CodeBit(1))
        either = low | high  # Where both phases meet, the high state wins, as in `next`.
        return Layering((0, 0b011, 0b101), (either, either ^ high, high), (1, 0, 1))

    def next(self, padded: Bitmap) -> Bitmap:
        offset, reach = np.uint8(len(self.base.states) - 1), self.neighbourhood.reach
        after = np.zeros_like(padded[reach:-reach, reach:-reach])
        is_odd = (padded > offset).view(np.uint8)
        if is_odd.any():  # HashLife may put blocks of both phases side by side.
            after |= self.odd.next((padded - offset) * is_odd)
            padded = padded * (is_odd ^ np.uint8(1))
        if padded.any():
            stepped = self.base.next(padded)
            after = np.maximum(after, (stepped + offset) * (stepped != 0))
        return after
