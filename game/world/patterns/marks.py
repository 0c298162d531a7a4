"""Taking a History pattern's marks off, to leave its live squares."""

from dataclasses import replace

from ...base.errors import LifeglowError
from ..rules.rule import Rule
from .pattern import Pattern
from .snapshot import Snapshot, history_base_rule, live_cells

WALL = 6
TRAILS_AND_MARKS = "its trails and marks"
WALL_WARNING = (
    "This pattern has squares of state F, which kill their live neighbours. "
    "They are read as empty, so it may run differently here."
)


def without_marks(pattern: Pattern) -> Pattern:
    """A History pattern's live squares under its base rule. Any other pattern stays as it is."""
    if (plain := history_base_rule(pattern.rule)) is None:
        return pattern
    cells = live_cells(pattern.cells, pattern.rule)
    return replace(pattern, cells=cells, rule=plain, left_out=(*pattern.left_out, TRAILS_AND_MARKS))


def prepare_for_census(world: Snapshot, advice: str) -> Snapshot:
    """The world without its marks, for a census. The advice ends the refusal if the marks affect the run."""
    if (plain := history_base_rule(world.rule)) is None:
        return world
    if world.cells.highest_state == WALL:
        raise LifeglowError(
            "The pattern has squares of state F, which kill their live neighbours, and objects are counted "
            f"only without them. {advice}"
        )
    return replace(world, cells=live_cells(world.cells, world.rule), rule=plain)


def prepare_for_rule(rule: Rule | None, pattern: Pattern) -> Pattern:
    """For a rule asked for in place of its own: one with two states runs the pattern without its marks."""
    return without_marks(pattern) if rule and len(rule.states) == 2 else pattern
