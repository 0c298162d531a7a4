import numpy as np
import pytest

from game.base.errors import OutOfRoomError
from game.base.geometry import Box
from game.world.cells.cell_set import NO_CELLS, CellSet
from game.world.cells.soup import soup
from game.world.engines.chooser import EngineChooser
from game.world.engines.integer import IntegerWorld
from game.world.engines.plane import PlaneWorld
from game.world.engines.tiles.world import TileWorld
from game.world.rules.life import LIFE
from game.world.rules.parse import parse_rule
from tests import golly, reference
from tests.two_state_rules import FAMILIES, random_rule, run

GLIDER = CellSet.from_points([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
BLINKER = CellSet.from_points([(0, 0), (1, 0), (2, 0)])


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("seed", range(2))
def test_any_rule_grows_through_several_frames(family, seed):
    rule, cells = random_rule(family, seed), soup(Box(-5, -3, 9, 7), 0.4, seed)
    world = IntegerWorld(rule, cells)
    world.step(25)
    assert world.cells().points() == run(cells.points(), rule, 25)


@pytest.mark.parametrize("glider", [GLIDER, GLIDER.mirrored(), GLIDER.mirrored().transposed()])
def test_the_frame_follows_a_glider(glider):
    world, later = IntegerWorld(LIFE, glider), CellSet.from_points(reference.run(glider.points(), LIFE, 4))
    world.step(4000)
    dx, dy = later.bounds.x - glider.bounds.x, later.bounds.y - glider.bounds.y
    expected = glider.moved(1000 * dx, 1000 * dy)
    assert (world.cells(), world.bounds(), world.population) == (expected, expected.bounds, 5)


@pytest.mark.parametrize("cells", [NO_CELLS, BLINKER])
@pytest.mark.parametrize("extra", range(2))
def test_any_number_of_generations_is_free_once_it_has_settled(cells, extra):
    world = IntegerWorld(LIFE, cells, 7)
    world.step(10**60 + extra)
    assert world.generation == 7 + 10**60 + extra
    assert world.cells().points() == reference.run(cells.points(), LIFE, extra)


def test_a_deadline_stops_it_at_a_whole_generation():
    world = IntegerWorld(LIFE, GLIDER)
    world.step(10**60, deadline=0)
    assert 0 < world.generation < 100
    assert world.cells().points() == reference.run(GLIDER.points(), LIFE, world.generation)


def test_a_pattern_that_becomes_too_large_stays_whole():
    rule = parse_rule("B1/S1")
    world, tiles = IntegerWorld(rule, GLIDER), TileWorld(rule, GLIDER)
    with pytest.raises(OutOfRoomError):
        world.step(1000)
    with pytest.raises(OutOfRoomError):
        world.write(500, 500, np.ones((1, 1), np.uint8))
    tiles.step(world.generation)
    assert world.generation > 0 and world.cells() == tiles.cells()


@pytest.mark.parametrize("rule", ["B3/S23", "B2/S"])
def test_the_plane_goes_on_in_tiles_when_a_pattern_grows(rule, monkeypatch):
    monkeypatch.setattr(EngineChooser, "should_jump", lambda *_: False)
    cells = soup(Box(0, 0, 130, 130), 0.3, 2)
    world = PlaneWorld(parse_rule(rule), cells)
    assert isinstance(world._engine, IntegerWorld)
    world.step(300)
    assert isinstance(world._engine, TileWorld)
    assert golly.state_shape(world.cells()) == golly.run_states(cells.read(cells.bounds), rule, 300)


def test_the_plane_goes_on_in_tiles_after_a_distant_edit():
    world = PlaneWorld(LIFE, GLIDER)
    world.write(9000, -9000, np.ones((1, 3), np.uint8))
    assert isinstance(world._engine, TileWorld)
    world.step(4)
    assert world.cells() == GLIDER.moved(1, 1) | BLINKER.moved(9000, -9000)


@pytest.mark.parametrize("cells", [NO_CELLS, soup(Box(-50, -70, 133, 100), 0.4, 1)])
@pytest.mark.parametrize("view", [Box(-2, -2, 4, 4), Box(-90, 3, 200, 9), Box(10**30, 0, 5, 5)])
def test_views_match_those_of_the_cells(cells, view):
    world = IntegerWorld(LIFE, cells)
    assert np.array_equal(world.read(view), cells.read(view))
    for level in (0, 1, 2, 3, 4, 6, 8, 70, 700):
        assert np.array_equal(world.read_zoomed_out(view, level), cells.read_zoomed_out(view, level))
