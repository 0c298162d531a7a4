"""Finds a soup that survives, for the rules that need a particular density.

On a small grid, half of the soups under Bosco's rule die by chance.
"""

from random import Random

from ...base.geometry import Box
from ...base.grid import Grid
from ..cells.cell_set import CellSet
from ..cells.soup import soup
from ..engines.factory import make_world
from ..patterns.snapshot import Snapshot
from ..patterns.starts import soup_for
from ..rules.rule import Rule

_MAX_TRIES = 16
_GENERATIONS = 100
_MAX_REACH = 16
_SAMPLE = Box.centred(128, 128)
_DYING_SHARE = 0.65  # This share of the cells that are not alive starts in a dying state.


def lasting_soup(rule: Rule, grid: Grid, box: Box, density: float, seed: int | None = None) -> CellSet:
    """Return a soup in the box that is still there after 100 generations, if a few tries find one.

    On a large or endless grid, only a sample is tried.
    """
    if density != rule.soup_density or rule.neighbourhood.reach > _MAX_REACH:
        return soup_for(rule, box, density, seed)
    seeds, is_whole = Random(seed), grid.box is not None and box.area <= _SAMPLE.area
    trial_box, trial_grid = (box, grid) if is_whole else (_SAMPLE, Grid(_SAMPLE.width, _SAMPLE.height))
    for attempt in range(_MAX_TRIES):
        recipe = density, seeds.getrandbits(32), attempt % 2 == 1
        world = make_world(Snapshot(_soup(rule, trial_box, *recipe), rule, trial_grid))
        world.step(_GENERATIONS)
        if world.population:
            return _soup(rule, box, *recipe)
    return soup_for(rule, box, density, seed)


def _soup(rule: Rule, box: Box, density: float, seed: int, with_dying: bool) -> CellSet:
    """Make a soup. Under some rules, waves last only if there are dying cells to break them."""
    alive, dying_states = soup_for(rule, box, density, seed), range(2, len(rule.states))
    if not (with_dying and dying_states):
        return alive
    return (soup(box, _DYING_SHARE, seed + 1, dying_states) - alive) | alive
