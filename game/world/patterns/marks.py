"""Removes or keeps the trails and marks of a History or Super rule, such as LifeHistory."""

from dataclasses import replace

from ..cells.cell_set import NO_CELLS, CellSet
from ..rules.rule import WALL, Rule
from .pattern import Pattern
from .snapshot import history_base_rule, live_cells

TRAILS_AND_MARKS = "its trails and marks"
# Each mark has its state when its cell is alive, and when it is not. Nothing lives on a wall.
_MARKS = {3: (3, 4), 4: (3, 4), 5: (5, 4), WALL: (WALL, WALL), 7: (7, 8), 8: (7, 8)}
_TRAILS = (2, 10, 12)


def without_marks(pattern: Pattern) -> Pattern:
    """Return a marked pattern's live cells under its base rule. Any other pattern stays as it is."""
    if (base_rule := history_base_rule(pattern.rule)) is None:
        return pattern
    cells = live_cells(pattern.cells, pattern.rule)
    return replace(pattern, cells=cells, rule=base_rule, left_out=(*pattern.left_out, TRAILS_AND_MARKS))


def prepare_for_rule(rule: Rule | None, pattern: Pattern) -> Pattern:
    """Remove the pattern's marks if it is to run under a two-state rule in place of its own."""
    return without_marks(pattern) if rule and len(rule.states) == 2 else pattern


def overlaid(existing: CellSet, added: CellSet, rule: Rule) -> CellSet:
    """Return the union, in which `added` is on top, but rubs out no mark unless it brings one.

    A live cell on a mark becomes that mark's live state, and a trail covers only empty cells.
    """
    if history_base_rule(rule) is None or not (beneath := existing & added).population:
        return existing | added
    on_top, states = added & existing, range(len(rule.states))
    trails = on_top.recoded([state in _TRAILS for state in states])
    alive = on_top.recoded([state % 2 and state not in _MARKS for state in states])
    marks = (beneath & alive).recoded([_MARKS.get(state, (0, 0))[0] for state in states])
    return existing | added | (beneath & trails) | marks


def empty_marks(cells: CellSet, rule: Rule) -> CellSet:
    """Return the marks, walls and labels, with nothing alive on them. Most rules have none."""
    if history_base_rule(rule) is None:
        return NO_CELLS
    labels = [0 if state % 2 or state in _TRAILS else state for state in range(len(rule.states))]
    return cells.recoded([_MARKS[state][1] if state in _MARKS else kept for state, kept in enumerate(labels)])
