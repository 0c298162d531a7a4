"""The shortcuts of ArrayWorld and PatchworkWorld, and the promises of every engine with more states."""

import copy
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.base.errors import LifeglowError
from game.base.geometry import Box
from game.base.grid import PLANE, Grid, parse_grid
from game.world.cells.cell_set import CellSet
from game.world.engines import array
from game.world.engines.array import ArrayWorld
from game.world.engines.bounded.layered import LayeredWorld
from game.world.engines.factory import make_world
from game.world.engines.patchwork import world as patchwork
from game.world.engines.patchwork.world import PatchworkWorld
from game.world.engines.tiles.layered import LayeredTileWorld
from game.world.patterns.snapshot import Snapshot
from game.world.rules.parse import parse_rule
from tests.strategies import boxes, seeds

BRAIN, STAR_WARS, HISTORY = map(parse_rule, ["/2/3", "345/2/4", "LifeHistory"])
# In Brian's Brain, this moves one cell east each generation.
SHIP = np.array([[2, 1], [2, 1]], np.uint8)
ENGINES = {
    "array": lambda rule, cells: ArrayWorld(rule, Grid(300, 260), cells),
    "layered": lambda rule, cells: LayeredWorld(rule, Grid(300, 260), cells),
    "patchwork": PatchworkWorld,
    "tiles": LayeredTileWorld,
}
every_engine = pytest.mark.parametrize("engine", ENGINES.values(), ids=ENGINES)


def soup(seed, side=40, density=0.5):
    random = np.random.default_rng(seed)
    states = random.integers(1, 4, (side, side), np.uint8) * (random.random((side, side)) < density)
    return CellSet.from_states(states, -side // 2, -side // 2)


@pytest.fixture
def small_batches(monkeypatch):
    for module in array, patchwork:
        monkeypatch.setattr(module, "_CELLS_AT_ONCE", 3000)


@pytest.mark.parametrize("grid", ["90x70", "90x70:walls", "90x70:klein", "80x80:sphere", "90x70:shift+9"])
@pytest.mark.parametrize("ship", [SHIP, SHIP.T, SHIP[:, ::-1], SHIP.T[::-1]], ids="ESWN")
def test_the_stepped_box_follows_a_ship_over_the_edges(grid, ship):
    start = BRAIN, parse_grid(grid), CellSet.from_states(ship, 7, 11)
    ours, whole = ArrayWorld(*start), LayeredWorld(*start)
    for steps in (3, 29, 11, 1, 70):
        ours.step(steps)
        whole.step(steps)
        assert (ours.cells(), ours.bounds()) == (whole.cells(), whole.bounds())


@pytest.mark.parametrize("name", ["array", "patchwork"])
def test_a_deadline_stops_inside_a_generation_and_nothing_shows_until_it_is_whole(name, small_batches):
    world, plain = ENGINES[name](STAR_WARS, soup(1, 100)), ENGINES["layered"](STAR_WARS, soup(1, 100))
    world.step(20, deadline=0)
    assert world.generation == 0
    random = np.random.default_rng(1)
    while world.generation < 40:
        world.step(int(random.choice([1, 20, 20, 20, 20])), deadline=0)
        plain.step(world.generation - plain.generation)
        if random.random() < 0.02:
            for each in world, plain:
                each.write(world.generation - 50, -50, SHIP)
        assert np.array_equal(world.read(plain.grid.box), plain.read(plain.grid.box))


def test_a_strip_goes_on_from_half_a_generation(small_batches):
    world = make_world(Snapshot(soup(1, 20), parse_rule("WireWorld"), parse_grid("infx40")))
    for _ in range(50):
        world.step(1, deadline=0)
    assert world.generation > 0


@every_engine
def test_whole_periods_are_skipped(engine):
    blinker = CellSet.from_states(np.array([[1, 5, 3]], np.uint8), 30, 31)
    world, plain = engine(HISTORY, blinker), engine(HISTORY, blinker)
    world.step(10**30 + 1)
    plain.step(3)
    assert (world.generation, world.cells()) == (10**30 + 1, plain.cells())


@every_engine
def test_states_that_change_in_places_that_do_not_are_no_repeat(engine):
    world = engine(parse_rule("/2/256"), CellSet.from_points([(0, 0)]))
    world.step(200)
    assert world.read(Box(0, 0, 1, 1)).item() == 201


@every_engine
@pytest.mark.parametrize("copied", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_runs_the_same_and_on_its_own(engine, copied):
    world = engine(STAR_WARS, soup(2))
    world.step(5)
    before, twin = world.cells(), copied(world)
    twin.step(12)
    assert world.cells() == before
    world.step(12)
    assert (twin.generation, twin.cells()) == (17, world.cells())


@every_engine
@settings(max_examples=6)
@given(seed=seeds, box=boxes, density=st.sampled_from([0.0005, 0.05, 0.9]))
def test_views_are_those_of_its_cells(engine, seed, box, density):
    cells = soup(seed, 250, density)
    world = engine(STAR_WARS, cells)
    for view in box, box.grown(110), box.moved(10**30, 0):
        assert np.array_equal(world.read(view), cells.read(view))
    for level in (0, 1, 2, 3, 4, 5, 6, 7, 14, 15, 700):
        for view in box, Box(-2, -2, 4, 4), box.moved(10**30, 0):
            ours, exact = world.read_zoomed_out(view, level), cells.read_zoomed_out(view, level)
            assert np.array_equal(ours != 0, exact != 0)
            assert isinstance(world, LayeredWorld) or np.array_equal(ours, exact)


@pytest.mark.parametrize("start", range(8))
def test_patches_wake_in_time_for_a_ship_from_any_side(start):
    for ship, dx, dy in (SHIP, 1, 0), (SHIP.T, 0, 1), (SHIP[:, ::-1], -1, 0), (SHIP.T[::-1], 0, -1):
        cells = CellSet.from_states(ship, 12 + start, 12 + start)
        world = PatchworkWorld(BRAIN, cells)
        world.step(40)
        assert world.cells() == cells.moved(40 * dx, 40 * dy)


def test_a_ship_leaves_no_patches_behind():
    world = PatchworkWorld(BRAIN, CellSet.from_states(SHIP), budget=40_000)
    world.step(2000)
    assert world.cells() == CellSet.from_states(SHIP, 2000, 0)


def test_far_out_it_is_exact_up_to_its_edge_and_stops_there_whole():
    ship = CellSet.from_states(SHIP).moved(2**61 - 100, -(2**60))
    world = PatchworkWorld(BRAIN, ship)
    with pytest.raises(LifeglowError, match=r"only 2\^61 squares from the centre"):
        world.step(200)
    assert world.generation > 50 and world.cells() == ship.moved(world.generation, 0)
    with pytest.raises(LifeglowError, match="from the centre"):
        world.write(10**30, 0, SHIP)
    assert world.cells() == ship.moved(world.generation, 0)


def test_cells_in_a_tree_run_if_they_are_near_and_few_enough():
    far = CellSet.from_states(SHIP).moved(10**30, 0)
    world = PatchworkWorld(BRAIN, near := far.moved(-(10**30), 0))
    world.step(9)
    assert near.is_tree and world.cells() == near.moved(9, 0)
    with pytest.raises(LifeglowError, match="from the centre"):
        PatchworkWorld(BRAIN, far)
    many = near.occupied
    for doubling in range(3, 43):
        many |= many.moved(1 << doubling, 0)
    with pytest.raises(LifeglowError, match="250 MB"):
        PatchworkWorld(BRAIN, many)
    world = make_world(Snapshot(far, BRAIN, PLANE))
    world.step(10**40)
    assert world.cells() == far.moved(10**40, 0)
