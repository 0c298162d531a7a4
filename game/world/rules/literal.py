"""A B0 rule whose world holds the live cells, and not those that differ from the background.

Its walls are always dead, which Golly's convention cannot express. Puzzles and lessons use it, as do walled
worlds that were stored before the game followed that convention.
"""

from __future__ import annotations

from dataclasses import dataclass

from ...base.geometry import Bitmap
from .background import hides_background
from .circuit import Circuit, Layering
from .rule import LITERAL_SUFFIX, Description, Rule, State, Switch
from .truth_table import TruthTable
from .with_base import RuleWithBase


def literal(rule: Rule) -> Rule:
    """Return the rule's literal form. Most rules are their own."""
    return LiteralRule(rule) if hides_background(rule) else rule


def without_literal(rule: Rule) -> Rule:
    return rule.base if isinstance(rule, LiteralRule) else rule


@dataclass(frozen=True)
class LiteralRule(RuleWithBase):
    fills_empty_space = True
    is_literal = True

    @classmethod
    def parse(cls, notation: str) -> None:
        """`parse_notation` reads the suffix, because a rule of any class may come before it."""

    def __str__(self) -> str:
        return f"{self.base}{LITERAL_SUFFIX}"

    @property
    def states(self) -> tuple[State, ...]:
        return self.base.states

    @property
    def soup_density(self) -> float | None:
        return self.base.soup_density

    @property
    def truth_table(self) -> TruthTable | None:
        return self.base.truth_table

    @property
    def prebuilt_circuit(self) -> Circuit | None:
        return self.base.prebuilt_circuit

    @property
    def layering(self) -> Layering | None:
        return self.base.layering

    @property
    def suits_every_grid(self) -> bool:
        return self.base.suits_every_grid

    def unmarked(self, highest_state: int) -> Rule | None:
        base = self.base.unmarked(highest_state)
        return base and literal(base)

    def next(self, padded: Bitmap) -> Bitmap:
        return self.base.next(padded)

    def describe(self) -> Description:
        return self.base.describe()

    def reason(self, around: Bitmap) -> str:
        return self.base.reason(around)

    def switches(self) -> tuple[Switch, ...]:
        return tuple(switch._replace(flipped=literal(switch.flipped)) for switch in self.base.switches())
