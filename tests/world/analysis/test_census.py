from dataclasses import replace
from functools import reduce
from operator import or_

import pytest

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, Grid
from game.world.analysis import census
from game.world.analysis.census import take_census
from game.world.analysis.objects.names import LIFE_ASH_PERCENTAGES
from game.world.analysis.objects.tally import objects_now
from game.world.cells.cell_set import CellSet
from game.world.cells.soup import soup
from game.world.content.library import find_entry
from game.world.engines.factory import make_world, snapshot
from game.world.patterns.apgcode import parse_apgcode
from game.world.patterns.snapshot import Snapshot

R_PENTOMINO = {"xs4_33": 8, "xq4_153": 6, "xs6_696": 4, "xp2_7": 4, "xs5_253": 1, "xs7_2596": 1, "xs6_356": 1}


def counts(objects):
    return {tally.apgcode: tally.count for tally in objects}


@pytest.mark.parametrize(("head_start", "generation"), [(0, 1103), (10**6, 10**6)])
def test_what_the_r_pentomino_leaves(head_start, generation):
    world = make_world(find_entry("R-pentomino").pattern.snapshot())
    world.step(head_start)
    found = take_census(snapshot(world))
    assert (found.generation, found.population, found.settled) == (generation, 116, True)
    assert counts(found.objects) == R_PENTOMINO
    world.step(generation - head_start)
    assert reduce(or_, [tally.cells for tally in found.objects]) == world.cells()


def test_what_the_acorn_leaves():
    found = take_census(find_entry("Acorn").pattern.snapshot())
    assert (found.generation, found.population, found.unlisted) == (5206, 633, 0)
    commonest = [(tally.name, tally.count) for tally in found.objects[:4]]
    assert commonest == [("Blinker", 41), ("Block", 34), ("Beehive", 30), ("Glider", 13)]


@pytest.mark.parametrize("code", LIFE_ASH_PERCENTAGES)
def test_a_common_object_stays_whole_in_every_phase(code):
    world = make_world(Snapshot(parse_apgcode(code)))
    for _ in range(4):
        assert counts(objects_now(snapshot(world))) == {code: 1}
        world.step()


def test_neighbours_count_apart_only_if_each_manages_alone():
    assert counts(objects_now(Snapshot(parse_apgcode("xs8_rr")))) == {"xs4_33": 2}
    assert counts(objects_now(Snapshot(parse_apgcode("xs6_39c")))) == {"xs6_39c": 1}


def test_a_block_in_the_four_corners_of_a_torus_is_one_block():
    corners = CellSet.from_points((x, y) for x in (-5, 4) for y in (-5, 4))
    [block] = take_census(Snapshot(corners, grid=Grid(10, 10))).objects
    assert (block.name, block.count, block.cells) == ("Block", 1, corners)


def test_a_gun_is_unsettled_but_its_gliders_are_listed(monkeypatch):
    monkeypatch.setattr(census, "MAX_GENERATIONS", 300)
    found = take_census(replace(find_entry("Gosper glider gun").pattern.snapshot(), generation=7))
    assert not found.settled
    assert found.unlisted > 0
    assert found.objects[0].name == "Glider"


def test_a_crowded_world_is_refused():
    with pytest.raises(LifeglowError, match="200,000"):
        take_census(Snapshot(soup(Box(0, 0, 500, 500), 1)))


def test_parts_that_keep_still_alone_but_oscillate_together_are_one_object():
    assert counts(objects_now(find_entry("Two eaters").pattern.snapshot())) == {"xp3_32aczy0354c": 1}


@pytest.mark.parametrize("grid", [Grid(300, 301), PLANE], ids=str)
@pytest.mark.parametrize(("limit", "value"), [("MAX_GENERATIONS", 333), ("MAX_WORK", 333 * 9)])
def test_a_census_stops_just_at_its_limit(monkeypatch, grid, limit, value):
    monkeypatch.setattr(census, limit, value)
    glider = CellSet.from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
    found = take_census(Snapshot(glider | parse_apgcode("xs4_33").moved(140, 140), grid=grid, generation=7))
    assert (found.generation, found.settled) == (340, False)
