"""Soups for the rules that are particular about them. On a small grid half of Bosco's die by chance."""

from random import Random

from ...base.geometry import Box
from ...base.grid import Grid
from ..cells.cell_set import CellSet
from ..cells.soup import soup
from ..engines.factory import make_world
from ..patterns.snapshot import Snapshot
from ..patterns.starts import soup_for
from ..rules.rule import Rule

_TRIES, _GENERATIONS, _WIDEST_REACH = 16, 100, 16
_SAMPLE = Box.centred(128, 128)
_FADING = 0.65  # the share of the squares that are not alive


def lasting_soup(rule: Rule, grid: Grid, box: Box, density: float, seed: int | None = None) -> CellSet:
    """A soup in the box that is still there after 100 generations, if a few tries find one.

    Of a large or endless grid only a sample is tried.
    """
    if density != rule.soup_density or rule.neighbourhood.reach > _WIDEST_REACH:
        return soup_for(rule, box, density, seed)
    seeds, is_whole = Random(seed), grid.box is not None and box.area <= _SAMPLE.area
    tried, room = (box, grid) if is_whole else (_SAMPLE, Grid(_SAMPLE.width, _SAMPLE.height))
    for attempt in range(_TRIES):
        recipe = density, seeds.getrandbits(32), attempt % 2 == 1
        world = make_world(Snapshot(_soup(rule, tried, *recipe), rule, room))
        world.step(_GENERATIONS)
        if world.population:
            return _soup(rule, box, *recipe)
    return soup_for(rule, box, density, seed)


def _soup(rule: Rule, box: Box, density: float, seed: int, with_fading: bool) -> CellSet:
    """Waves only last if fading squares break them."""
    alive, fading = soup_for(rule, box, density, seed), range(2, len(rule.states))
    if not (with_fading and fading):
        return alive
    return (soup(box, _FADING, seed + 1, fading) - alive) | alive
