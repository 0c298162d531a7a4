"""Period and motion under rules with more states, other neighbours or a wider range."""

import numpy as np
import pytest

from game.base.grid import Grid
from game.world.analysis.identify.identify import identify
from game.world.analysis.identify.on_grid import identify_on_grid
from game.world.analysis.identify.picking import object_at
from game.world.cells.cell_set import CellSet
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.snapshot import Snapshot
from game.world.rules.abilities import why_not_census
from game.world.rules.parse import parse_rule


def scene(rule, rle):
    rule = parse_rule(rule)
    return Snapshot(rle_cells(rle, len(rule.states)), rule)


@pytest.mark.parametrize(
    ("rule", "rle", "expected"),
    [
        ("/2/3", "2A$2B!", ("spaceship", 1, 0, -1, None)),
        ("/2/3", "2B$2A!", ("spaceship", 1, 0, 1, None)),
        ("Immigration", "AB$BA!", ("still life", 1, 0, 0, None)),
        ("LifeHistory", "BA$2.C$3A4.D!", ("spaceship", 4, 1, 1, "xq4_153")),
        ("LifeHistory", "2A$2AF!", ("dies", None, None, None, None)),
        ("JvN29", "ML$JK!", ("oscillator", 4, 0, 0, None)),
    ],
)
def test_the_states_decide(rule, rle, expected):
    world = scene(rule, rle)
    assert identify_on_grid(Snapshot(world.cells, world.rule))[:5] == expected
    assert identify_on_grid(Snapshot(world.cells, world.rule, Grid(30, 30)))[:4] == expected[:4]


@pytest.mark.parametrize(
    "text",
    ["345/2/4", "B2/S34H", "B2-a/S12", "R2,C0,M1,S6..10,B6..8,NM", "1/13/4V", "R2,C0,S7,9,12,B4,6,8-9,NH"],
)
@pytest.mark.parametrize("seed", range(4))
def test_what_is_said_of_a_small_soup_comes_true(text, seed, monkeypatch):
    monkeypatch.setattr("game.world.analysis.identify.observation._STEP_OVERHEAD", 1_500_000)
    rule, soup = parse_rule(text), np.random.default_rng(seed).integers(0, 2, (4, 4), np.uint8)
    found, world = (
        identify(CellSet.from_bitmap(soup), rule),
        make_world(Snapshot(CellSet.from_bitmap(soup), rule)),
    )
    world.step(found.generation or 0)
    before = world.cells()
    assert bool(before.population) != (found.kind == "dies")
    if found.kind in ("settles", "still life", "oscillator", "spaceship") and found.dx is not None:
        world.step(found.period)
        assert world.cells() == before.moved(found.dx, found.dy)


def test_pointing_takes_one_ship_with_its_states():
    world = scene("/2/3", "2A5.2B$2B5.2A!")
    assert object_at(world, (0, 0)) == scene("/2/3", "2A$2B!").cells


def test_pointing_looks_through_a_trail():
    assert object_at(scene("LifeHistory", "4B3A4B!"), (5, 0)) == rle_cells("4b3o!")


@pytest.mark.parametrize(("text", "cause"), [("/2/3", "3 states"), ("5,34,45,34,58", "range of 5")])
def test_a_census_is_refused_by_name(text, cause):
    assert cause in why_not_census(parse_rule(text))
