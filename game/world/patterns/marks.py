"""Removes the trails and marks of a History or Super rule, such as LifeHistory, to leave the live cells."""

from dataclasses import replace

from ...base.errors import LifeglowError
from ..rules.rule import Rule
from .pattern import Pattern
from .snapshot import Snapshot, history_base_rule, live_cells

TRAILS_AND_MARKS = "its trails and marks"


def without_marks(pattern: Pattern) -> Pattern:
    """Return a marked pattern's live cells under its base rule. Any other pattern stays as it is."""
    if (base_rule := history_base_rule(pattern.rule)) is None:
        return pattern
    cells = live_cells(pattern.cells, pattern.rule)
    return replace(pattern, cells=cells, rule=base_rule, left_out=(*pattern.left_out, TRAILS_AND_MARKS))


def prepare_for_census(world: Snapshot, advice: str) -> Snapshot:
    """Return the world without its marks. Refuse one with walls, and end the message with `advice`."""
    if (base_rule := history_base_rule(world.rule)) is None:
        return world
    if world.has_walls:
        raise LifeglowError(
            "The pattern has squares of state F, which kill their live neighbours, and objects are counted "
            f"only without them. {advice}"
        )
    return replace(world, cells=live_cells(world.cells, world.rule), rule=base_rule)


def prepare_for_rule(rule: Rule | None, pattern: Pattern) -> Pattern:
    """Remove the pattern's marks if it is to run under a two-state rule in place of its own."""
    return without_marks(pattern) if rule and len(rule.states) == 2 else pattern
