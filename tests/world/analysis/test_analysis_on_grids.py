"""Nothing mistakes one of Golly's other grids for walls, a plain torus or the plane."""

import numpy as np
import pytest

from game.base.errors import LifeglowError
from game.base.grid import parse_grid
from game.learn.puzzles.preview import pad_with_neighbours
from game.world.analysis.census import census_now, take_census
from game.world.analysis.identify.on_grid import identify_on_grid, identify_part
from game.world.analysis.identify.picking import object_at
from game.world.analysis.player_made import objects_made_by
from game.world.analysis.settling import SettlingRun
from game.world.engines.factory import make_world
from game.world.patterns.formats.rle import rle_cells
from game.world.patterns.placing import wrap_onto_grid
from game.world.patterns.snapshot import Snapshot
from game.world.patterns.starts import random_start
from game.world.rules.life import LIFE

GLIDER, BLOCK = rle_cells("bo$2bo$3o!"), rle_cells("2o$2o!")
BOUNDED = ["12x10:klein", "12x10:klein-sides+1", "12x10:cross", "12x12:sphere", "12x10:shift+5"]


def on(spelling, cells):
    grid = parse_grid(spelling)
    return Snapshot(wrap_onto_grid(grid, cells), LIFE, grid)


def first_repeat(start):
    world, seen = make_world(start), {}
    while (cells := frozenset(world.cells().points())) not in seen:
        seen[cells] = world.generation
        world.step()
    return seen[cells], world.generation - seen[cells]


@pytest.mark.parametrize("spelling", [*BOUNDED, "infx10:walls"])
def test_settling_finds_the_first_repeat(spelling):
    for start in on(spelling, GLIDER), random_start(LIFE, parse_grid(spelling), 0.4, seed=3):
        settled = SettlingRun(start).run_until(5000)
        assert (settled.generation, settled.period) == first_repeat(start)


@pytest.mark.parametrize("spelling", [*BOUNDED[:4], "infx10:walls"])
def test_a_glider_is_followed_through_twists_and_into_walls(spelling):
    start = on(spelling, GLIDER)
    found, (generation, period) = identify_on_grid(start), first_repeat(start)
    assert (found.generation or 0, found.period or 1, found.grid) == (generation, period, spelling)


@pytest.mark.parametrize("spelling", ["12x10:shift+5", "infx10"])
def test_a_glider_is_a_ship_where_no_edge_turns_it(spelling):
    found = identify_on_grid(on(spelling, GLIDER.moved(0, 3 if "inf" in spelling else 0)))
    assert (found.kind, found.dx, found.dy, found.grid) == ("spaceship", 1, 1, spelling)


@pytest.mark.parametrize("spelling", [*BOUNDED, "infx10"])
def test_pointing_finds_a_glider_whole_across_a_join(spelling):
    top = -(parse_grid(spelling).height // 2)
    world = on(spelling, GLIDER.moved(-2, top - 1))
    cells = object_at(world, (0, top))
    assert cells == GLIDER.moved(-2, top - 1)
    assert identify_part(cells, world).name == "Glider"


def test_a_block_at_a_spheres_pole_is_not_taken_for_a_still_life():
    world = on("12x12:sphere", BLOCK.moved(-6, -6))
    assert first_repeat(world) != (0, 1)
    assert identify_part(object_at(world, (-6, -6)), world).kind != "still life"


@pytest.mark.parametrize("spelling", BOUNDED)
def test_a_challenge_sees_the_true_border(spelling):
    start = random_start(LIFE, parse_grid(spelling), 0.4, seed=1)
    world, box = make_world(start), start.grid.box
    world.step()
    assert np.array_equal(LIFE.next(pad_with_neighbours(start, start.cells.read(box))), world.read(box))


@pytest.mark.parametrize("spelling", [*BOUNDED, "infx10", "infx10:walls"])
def test_a_census_is_refused_by_name(spelling):
    world = on(spelling, BLOCK)
    for count in take_census, census_now:
        with pytest.raises(LifeglowError, match=f"not on a {world.grid.name}"):
            count(world)
    assert objects_made_by(BLOCK.points(), world) == []
