"""Golly's convention for B0 rules: a world holds the cells that differ from its background.

If a full neighbourhood survives, the background is always lit. Otherwise it is lit at odd generations. The
engines never see it: they run a rule under which empty space stays empty.
"""

from dataclasses import replace
from functools import lru_cache
from typing import Any, cast

import numpy as np

from .rule import Rule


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
    from .phases import Alternation

    phases = _phases(rule)
    return Alternation(*phases) if len(phases) == 2 else phases[0]


def is_engine_rule(rule: Rule) -> bool:
    """Return whether `engine_rule` made this rule from a B0 rule."""
    from .phases import DerivedRule

    return isinstance(rule, DerivedRule)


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
    from .phases import Phase

    side = 2 * rule.neighbourhood.reach + 1
    if rule.next(np.ones((side, side), np.uint8)).item():
        return (Phase(rule, 1, 1),)
    return Phase(rule, 0, 1), Phase(rule, 1, 0)
