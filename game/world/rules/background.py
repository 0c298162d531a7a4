"""Golly's convention for B0 rules: a world holds the cells that differ from its background.

If a full neighbourhood survives, the background is always lit. Otherwise it is lit at odd generations. The
engines never see it: they run a rule under which empty space stays empty.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, cast

import numpy as np

from ...base.geometry import Bitmap, Orientation
from .circuit import CircuitBit, CodeBit, Layering
from .neighbourhood import Neighbourhood
from .rule import Description, Rule, State
from .truth_table import TruthTable


def hides_background(rule: Rule) -> bool:
    """Return whether the rule has B0 and follows the convention."""
    if not rule.fills_empty_space:
        return False
    base = rule.unmarked(0) or rule
    return len(base.states) == 2 and not (base.is_literal or base.is_one_dimensional)


def fills_board(rule: Rule) -> bool:
    """Return whether an empty board gains cells, because the rule has B0 and runs literally."""
    return rule.fills_empty_space and not hides_background(rule)


def background_at(rule: Rule, generation: int) -> int:
    """Return 1 if the background is lit, so that the world's cells are the empty ones, and otherwise 0."""
    if not hides_background(rule):
        return 0
    return generation % 2 if background_alternates(rule) else 1


def background_alternates(rule: Rule) -> bool:
    return len(_phases(rule)) == 2


def rule_at(rule: Rule, generation: int) -> Rule:
    """Return the rule that takes a world's cells from this generation to the next."""
    phases = _phases(rule)
    return phases[generation % len(phases)]


def engine_rule(rule: Rule) -> Rule:
    """Return one rule for all generations. If there are two phases, its states also tell the phase."""
    phases = _phases(rule)
    return _Alternation(*phases) if len(phases) == 2 else phases[0]


def is_engine_rule(rule: Rule) -> bool:
    """Return whether `engine_rule` made this rule from a B0 rule."""
    return isinstance(rule, _Derived)


def engine_states(rule: Rule, generation: int) -> list[int]:
    """Return the state of `engine_rule` that stands for each of the rule's states at this generation."""
    count = len(rule.states)
    offset = count - 1 if generation % 2 and background_alternates(rule) else 0
    return [0, *range(1 + offset, count + offset)]


def _phases(rule: Rule) -> tuple[Rule, ...]:
    return _hidden_phases(rule) if hides_background(rule) else (rule,)


@lru_cache(maxsize=32)
def _hidden_phases(rule: Rule) -> tuple[Rule, ...]:
    if base := rule.unmarked(0):  # The marks follow the cells that differ from the background.
        return tuple(replace(cast(Any, rule), base=phase) for phase in _hidden_phases(base))
    side = 2 * rule.neighbourhood.reach + 1
    if rule.next(np.ones((side, side), np.uint8)).item():
        return (_Phase(rule, 1, 1),)
    return _Phase(rule, 0, 1), _Phase(rule, 1, 0)


@dataclass(frozen=True)
class _Derived(Rule):
    """A rule that is made from another for the engines. It has no notation, and is never stored."""

    base: Rule
    fills_empty_space = False

    @classmethod
    def parse(cls, notation: str) -> None:
        return None

    @property
    def neighbourhood(self) -> Neighbourhood:
        return self.base.neighbourhood

    @property
    def symmetries(self) -> tuple[Orientation, ...]:
        return self.base.symmetries

    @property
    def suits_every_grid(self) -> bool:
        return self.base.suits_every_grid

    def describe(self) -> Description:
        return self.base.describe()

    def reason(self, around: Bitmap) -> str:
        return self.base.reason(around)


@dataclass(frozen=True)
class _Phase(_Derived):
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
class _Alternation(_Derived):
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
